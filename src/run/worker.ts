// The entry of every Piscina thread. The calling thread runs small tasks through the same function.

import { type BacktrackOutcome, type BacktrackTask, performBacktrack } from "../count/backtrack/task.js";
import {
  type MeetTask,
  type Outcome,
  performMeet,
  performSweep,
  type SweepResult,
  type SweepTask,
} from "../count/frontier/task.js";

export type Task = BacktrackTask | SweepTask | MeetTask;

export interface Outcomes {
  backtrack: BacktrackOutcome;
  sweep: Outcome<SweepResult>;
  meet: Outcome<bigint>;
}

export default function perform(task: Task): Outcomes[Task["job"]] {
  if (task.job === "backtrack") return performBacktrack(task);
  return task.job === "sweep" ? performSweep(task) : performMeet(task);
}
