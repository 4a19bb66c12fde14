import type { OptionsOf } from "../base/options.js";
import { option } from "../base/options.js";

/**
 * Holds what one thread reuses from count to count: kernels, with the lookup tables that they have built,
 * and the buffer for tables. Drop it to free them.
 */
export class Workspace {
  readonly #kept = new Map<string, unknown>();

  /** Lends a thing to one user, who may hold it across an `await`. Undefined if there is none, or it is lent out. */
  take<T>(name: string): T | undefined {
    const thing = this.#kept.get(name) as T | undefined;
    this.#kept.delete(name);
    return thing;
  }

  keep(name: string, thing: unknown): void {
    this.#kept.set(name, thing);
  }

  /** A thing that is never lent out, so its state is only good until the next `await` or `yield`. */
  shared<T>(name: string, make: () => T): T {
    if (!this.#kept.has(name)) this.#kept.set(name, make());
    return this.#kept.get(name) as T;
  }
}

export const WORKSPACE_OPTIONS = {
  /** Default: one that calls share for as long as the garbage collector leaves it. */
  workspace: option<Workspace>("a Workspace", (value) => value instanceof Object && "keep" in value),
};

export type WorkspaceOptions = OptionsOf<typeof WORKSPACE_OPTIONS>;

let recent: WeakRef<Workspace> | undefined;

export function workspaceFor(options: WorkspaceOptions): Workspace {
  if (options.workspace) return options.workspace;
  const workspace = recent?.deref() ?? new Workspace();
  recent = new WeakRef(workspace);
  return workspace;
}
