// The entry of the page's workers. Each does one job at a time, and may reply many times.

import { isOverLimit } from "../../base/errors.js";
import { faultInWords } from "../fault.js";
import { deduce, finishTour, judgePosition, solveDuel } from "./advice.js";
import { checkText } from "./paste.js";
import { countBoard, countMoves, estimateMoves } from "./tallies.js";

const JOBS = { countMoves, estimateMoves, countBoard, finishTour, judgePosition, deduce, solveDuel, checkText };

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type ReplyOf<Name extends JobName> = Parameters<Parameters<(typeof JOBS)[Name]>[1]>[0];
export type Message<Reply> = { reply: Reply } | { fault: string | undefined; isLimit?: boolean };

const send = (message: Message<unknown>): void => postMessage(message);

self.onmessage = async ({ data }: MessageEvent<{ name: JobName; input: never }>) => {
  try {
    await JOBS[data.name](data.input, (reply: unknown) => send({ reply }));
    send({ fault: undefined });
  } catch (error) {
    send({ fault: faultInWords(error), isLimit: isOverLimit(error) });
  }
};
