import { TourcountError } from "../../base/errors.js";

/** An error would lose its class between threads or machines, so one that was foreseen travels as data. */
export type Reply<Outcome> = { outcome: Outcome } | Pick<TourcountError, "code" | "message" | "isFault">;

export const replyFor = ({ code, message, isFault }: TourcountError): Reply<never> => ({ code, message, isFault });

export function outcomeOf<Outcome>(reply: Reply<Outcome>): Outcome {
  if ("outcome" in reply) return reply.outcome;
  throw new TourcountError(reply.code, reply.message, reply.isFault);
}
