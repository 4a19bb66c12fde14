// Finds what must stay a file of a package, even when this code is bundled: threads and BullMQ load files by name.

import { createRequire } from "node:module";
import { systemCode } from "../../base/errors.js";

function unlessMissing(error: unknown): undefined {
  if (!systemCode(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
}

/** Undefined if it is not installed where this code runs. The name is no literal, so bundlers leave it alone. */
export const importPackage = <Exports>(name: string): Promise<Exports | undefined> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ name).catch(unlessMissing);

export function locate(name: string): string | undefined {
  try {
    // A CommonJS bundle has no import.meta.
    return createRequire(import.meta.url ?? __filename).resolve(name);
  } catch (error) {
    return unlessMissing(error);
  }
}
