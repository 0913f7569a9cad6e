import type { Run, Spawn } from "./spawn.ts";

const REDO_MS = 10 * 60_000;

/**
 * Maps each failed spawn of a run to its redo: the next spawn within ten minutes of the failure. A
 * spawn redoes at most one failure.
 */
export function findRedos({ id, spawns }: Run): Map<Spawn, Spawn> {
  const redos = new Map<Spawn, Spawn>();
  if (!id) return redos;
  const failed = spawns.filter(({ hasFailed }) => hasFailed)
    .sort((a, b) => a.statusAt - b.statusAt);
  let next = 0;
  for (const failure of failed) {
    const { at, statusAt } = failure;
    const isTooEarly = (spawn?: Spawn) => spawn && (spawn.at < statusAt || spawn.at <= at);
    while (isTooEarly(spawns[next])) next++;
    const redo = spawns[next];
    if (!redo || redo.at - statusAt > REDO_MS) continue;
    redos.set(failure, redo);
    next++;
  }
  return redos;
}
