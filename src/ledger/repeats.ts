import { distanceBetween, isSameTask } from "../store/log/task_sketch.ts";
import type { LoggedSpawn, Run } from "./logged_spawn.ts";

/** How many spawns back a repeat's first attempt is looked for, so that time stays linear. */
const REACH = 100;

/** Tells whether a spawn kept its model because it repeats a task that was or would have been moved. */
export function isHeldRepeat({ decision }: LoggedSpawn): boolean {
  return decision.holds.includes("HELD_REDO");
}

/** The hook saw the whole prompt, and so knows repeats that the log's hashes do not show. */
function likeliestAttempt(repeat: LoggedSpawn, ended: LoggedSpawn[]): LoggedSpawn | undefined {
  const distance = ({ decision }: LoggedSpawn) => distanceBetween(decision, repeat.decision);
  return ended.filter(({ decision }) => decision.state === "switched")
    .sort((a, b) => distance(a) - distance(b) || b.at - a.at)[0];
}

/**
 * Maps each spawn whose task was given again after its end, whatever its status, to that repeat.
 * Tasks are told by their logged hashes, in the same way whether they were routed or not.
 */
export function findRepeats({ spawns }: Run): Map<LoggedSpawn, LoggedSpawn> {
  const repeats = new Map<LoggedSpawn, LoggedSpawn>();
  const open: { spawn: LoggedSpawn; endedAt: number; hasFailed: boolean }[] = [];
  for (const spawn of spawns) {
    const ended = open.filter(({ endedAt }) => endedAt <= spawn.at);
    const attempt = ended.findLast((earlier) =>
      isSameTask(earlier.spawn.decision, spawn.decision, earlier)
    )
      ?.spawn ?? (isHeldRepeat(spawn) && likeliestAttempt(spawn, ended.map(({ spawn }) => spawn)));
    if (attempt) {
      repeats.set(attempt, spawn);
      open.splice(open.findIndex(({ spawn }) => spawn === attempt), 1);
    }
    if (spawn.hasEnded) open.push({ spawn, endedAt: spawn.statusAt, hasFailed: spawn.hasFailed });
    if (open.length > REACH) open.shift();
  }
  return repeats;
}

/** Finds the moved spawns whose task had to be given again on their own model. */
export function findWasted(run: Run): Set<LoggedSpawn> {
  const repeats = run.spawns.some(isHeldRepeat) ? [...findRepeats(run)] : [];
  return new Set(
    repeats.flatMap(([spawn, repeat]) => isHeldRepeat(repeat) && spawn.isApplied ? spawn : []),
  );
}
