import { isPaused } from "../../config/pause.ts";
import type { State } from "../../state/state.ts";
import { plainText } from "../../terminal/plain_text.ts";
import type { Buckets } from "../figures/buckets.ts";
import type { Figures } from "../figures/figures.ts";
import { computeStats } from "../figures/stats.ts";
import { counted, percent } from "../format.ts";
import type { LoggedSpawn, Run } from "../history/logged_spawn.ts";
import { findSession, isAhead, isHashLike, sessionName } from "./find_session.ts";
import { listSubagents, type Subagent } from "./subagent.ts";

/** One agent run, as every session view shows it. */
export interface SessionSummary {
  /** The hashed id, if the harness sends one. */
  id?: string;
  harness: string;
  isPaused: boolean;
  figures: Figures;
  subagents: Subagent[];
  latest: LoggedSpawn;
  /** The time of its last record. */
  updatedAt: number;
}

/** Works out the figures of some runs, over all time. */
export function figuresOf(runs: Run[]): Figures {
  return computeStats({ runs, strays: [], failures: [], skipped: 0 }, { days: 0, now: 0 }).all;
}

/** Sums up a run. */
export function summariseRun(
  run: Run,
  { state, now }: { state: State; now: number },
): SessionSummary {
  const latest = run.spawns.findLast(({ at }) => !isAhead(at)) ?? run.spawns.at(-1)!;
  const lastNews = (spawn: LoggedSpawn) => Math.max(spawn.statusAt, spawn.usage.at(-1)?.at ?? 0);
  return {
    id: run.id,
    harness: latest.decision.harness,
    // The id comes from the log and names a file, so it must be a hash.
    isPaused: run.id !== undefined && isHashLike(run.id) && isPaused(state, run.id),
    figures: figuresOf([run]),
    subagents: listSubagents(run, now),
    latest,
    updatedAt: run.spawns.map(lastNews).reduce(
      (last, at) => isAhead(at) ? last : Math.max(last, at),
      latest.at,
    ),
  };
}

/** Sums up the session with a raw id, or the latest, from the end of this machine's log. */
export async function readSession(state: State, id?: string): Promise<SessionSummary | undefined> {
  const { run } = findSession(state, { name: id ? await sessionName(id) : undefined });
  return run && summariseRun(run, { state, now: Date.now() });
}

/** Counts subagents, such as `5 subagents · 3 switched · 1 held`. */
export function countsLabel({ counts: { spawns, states } }: Figures): string {
  return `${counted(spawns, "subagent")} · ${states.of("switched")} switched · ${
    states.of("held")
  } held`;
}

/** Gives the saved shares, such as `62% of work, 70% of cache tokens ran cheaper`. */
export function savedLabel(buckets: Buckets): string {
  if (!buckets.isObserved) return "tokens unobserved";
  const shares = (["work", "cache"] as const).filter((kind) => buckets.all[kind] > 0)
    .map((kind) => `${percent(buckets.saving(kind).share)} of ${kind}`);
  return `${shares.join(", ")} tokens ran cheaper`;
}

/** Puts a session in one line of plain text, for a status line. */
export function sessionLine({ figures, isPaused }: SessionSummary): string {
  const parts = [countsLabel(figures), savedLabel(figures.tokens.buckets)];
  return plainText([...parts, ...isPaused ? ["paused"] : []].join(" · "));
}
