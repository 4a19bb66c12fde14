import { mention, mentionsIn } from "./mentions.js";

export type ErrorCode = "bad-input" | "limit" | "mismatch";

/** Every failure that tourcount expects. The message is one line that names the cause and the mend. */
export class TourcountError extends Error {
  override readonly name = "TourcountError";
  readonly code: ErrorCode;
  /** Whether something broke, such as a thread, where other limits are of the problem's size. */
  readonly isFault: boolean;
  /** The key of the option that is at fault, or that would mend it: the first that the message mentions. */
  readonly option: string | undefined;

  constructor(code: ErrorCode, message: string, isFault = false) {
    super(message);
    this.code = code;
    this.isFault = isFault;
    this.option = mentionsIn(message)[0]?.key;
  }
}

export const badInput = (message: string): TourcountError => new TourcountError("bad-input", message);
export const overLimit = (message: string): TourcountError => new TourcountError("limit", message);
export const mismatch = (message: string): TourcountError => new TourcountError("mismatch", message);
export const fault = (message: string): TourcountError => new TourcountError("limit", message, true);

/** Whether the problem is too large for a way of solving it. */
export const isOverLimit = (error: unknown): error is TourcountError =>
  error instanceof TourcountError && error.code === "limit" && !error.isFault;

/** Undefined if the work meets a limit, for callers that have another way. */
export async function withinLimits<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (isOverLimit(error)) return undefined;
    throw error;
  }
}

/** A user's text, made safe and short enough for a one-line message. */
export function quote(text: unknown): string {
  const whole = String(text);
  return JSON.stringify(whole.length > 120 ? `${whole.slice(0, 117)}...` : whole);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const systemCode = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;

export const isDiskFull = (error: unknown): boolean => ["ENOSPC", "EFBIG", "EDQUOT"].includes(systemCode(error) ?? "");

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
  EFBIG: "the file has reached its size limit",
};

export const fileFault = (error: unknown): string => FILE_FAULTS[systemCode(error) ?? ""] ?? messageOf(error);

export function oneOf<T extends string>(key: string, value: unknown, allowed: readonly T[]): T {
  if (allowed.includes(value as T)) return value as T;
  throw badInput(`${mention(key)} must be one of ${allowed.join(", ")}, not ${quote(value)}`);
}

export function wholeNumber(key: string, value: unknown, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  throw badInput(`${mention(key)} must be a whole number from ${least} to ${most}, not ${quote(value)}`);
}
