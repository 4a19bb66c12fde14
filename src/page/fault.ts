import { messageOf } from "../base/errors.js";
import { dashed, respelled } from "../base/mentions.js";

/** The page has no options to name, so a message's keys become plain words. */
export const faultInWords = (error: unknown): string =>
  respelled(messageOf(error), ({ key }) => `the ${dashed(key).replaceAll("-", " ")}`);
