import { type Title, titleText } from "../harness/task_title.ts";
import { isPaused } from "../store/settings/pause.ts";
import type { State } from "../store/state.ts";
import { counted, percent, signedPercent, whole } from "../system/terminal/format.ts";
import { plainText } from "../system/terminal/output.ts";
import type { Buckets } from "./buckets.ts";
import type { Figures } from "./figures.ts";
import { findSession, isAhead, isHashLike, sessionName } from "./find_session.ts";
import { explainHold, type LoggedDecision, UNKNOWN } from "./logged_decision.ts";
import { findRedos, type LoggedSpawn, type Run } from "./logged_spawn.ts";
import { computeStats, reportsOn } from "./stats.ts";
import type { Titles } from "./titles.ts";
import type { SavedRange } from "./weighted_sum.ts";

const LOST_AFTER_MS = 2 * 3_600_000;

/** The mark of each way that a subagent can stand. */
export const MARKS = {
  ended: "✓",
  redone: "↻",
  failed: "✗",
  running: "…",
  no_end: "?",
  blocked: "⊘",
} as const;

/** How a subagent stands. */
export type Standing = keyof typeof MARKS;

/** One row of a session's tree. */
export interface Subagent {
  /** Its place in the session, from 1. */
  number: number;
  spawn: LoggedSpawn;
  title?: Title;
  standing: Standing;
  /** The model that it ran on, as far as is known. */
  model: string;
  reason: string;
  /** How many failed attempts it follows. */
  depth: number;
  /** The number of the failed subagent that it redoes. */
  redoes?: number;
}

/** Names a row by its number and title, or as `subagent 3` if no transcript has one. */
export function labelOf({ number, title }: Subagent): string {
  return title ? `${number} ${titleText(title)}` : `subagent ${number}`;
}

function standingOf(spawn: LoggedSpawn, now: number): Standing {
  const { decision, usage, at } = spawn;
  if (decision.state === "blocked") return "blocked";
  if (spawn.hasFailed) return "failed";
  if (spawn.hasEnded || usage.length > 0) return "ended";
  return reportsOn(decision.harness, "end") && now - at < LOST_AFTER_MS ? "running" : "no_end";
}

function modelOf(spawn: LoggedSpawn): string {
  const { requested, final } = spawn.decision;
  const reported = [...spawn.usage, ...spawn.children].find(({ ran }) => ran)?.ran;
  return (spawn.isApplied ? final : reported ?? requested)?.id ?? UNKNOWN;
}

/** Describes a change of effort, such as `effort high → low`, if there was one. */
export function effortChange({ requestedEffort, finalEffort }: LoggedDecision): string | undefined {
  if (!finalEffort || finalEffort === requestedEffort) return undefined;
  return `effort ${requestedEffort ? `${requestedEffort} → ` : ""}${finalEffort}`;
}

/** Says in a few words why a spawn got its model. */
export function reasonOf({ decision, isHonoured }: LoggedSpawn): string {
  const task = decision.tier && `${decision.tier} task`;
  switch (decision.state) {
    case "switched": {
      if (isHonoured === false) {
        return `the move to ${decision.final?.id ?? UNKNOWN} was not honoured`;
      }
      const move = decision.changesModel && `from ${decision.requested?.id ?? UNKNOWN}`;
      return [move, effortChange(decision), task].filter(Boolean).join(", ");
    }
    case "held":
      return `held: ${explainHold(decision.holds[0])}`;
    case "observed":
      return ["left as it was", task].filter(Boolean).join(", ");
    case "blocked":
      return `sent back to ask for ${decision.target?.id ?? "another model"}`;
    case "paused":
      return "routing was paused";
    case "control":
      if (decision.arm) return "control group";
      return `routing was off${decision.wouldMove ? `, would move to ${decision.target?.id}` : ""}`;
  }
}

/** Lists a run's subagents in order, with each redo straight after the attempt that failed. */
export function listSubagents(
  run: Run,
  now: number,
  { titles }: { titles?: Titles } = {},
): Subagent[] {
  const redos = findRedos(run);
  const isRedo = new Set(redos.values());
  const numbers = new Map(run.spawns.map((spawn, index) => [spawn, index + 1]));
  return run.spawns.filter((spawn) => !isRedo.has(spawn)).flatMap((first) => {
    const attempts: Subagent[] = [];
    for (let spawn: LoggedSpawn | undefined = first; spawn; spawn = redos.get(spawn)) {
      attempts.push({
        number: numbers.get(spawn)!,
        spawn,
        title: titles?.of(spawn),
        standing: redos.has(spawn) ? "redone" : standingOf(spawn, now),
        model: modelOf(spawn),
        reason: reasonOf(spawn),
        depth: attempts.length,
        redoes: attempts.at(-1)?.number,
      });
    }
    return attempts;
  });
}

/** One agent run, as every session view shows it. */
export interface SessionSummary {
  /** The hashed id, if the harness sends one. */
  id?: string;
  harness: string;
  isPaused: boolean;
  figures: Figures;
  subagents: Subagent[];
  latest: Subagent;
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
  { state, now, titles }: { state: State; now: number; titles?: Titles },
): SessionSummary {
  const latest = run.spawns.findLast(({ at }) => !isAhead(at)) ?? run.spawns.at(-1)!;
  const subagents = listSubagents(run, now, { titles });
  const lastNews = (spawn: LoggedSpawn) => Math.max(spawn.statusAt, spawn.usage.at(-1)?.at ?? 0);
  return {
    id: run.id,
    harness: latest.decision.harness,
    // The id comes from the log and names a file, so it must be a hash.
    isPaused: run.id !== undefined && isHashLike(run.id) && isPaused(state, run.id),
    figures: figuresOf([run]),
    subagents,
    latest: subagents.find(({ spawn }) => spawn === latest)!,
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

/** Counts subagents, such as `5 subagents · 3 moved · 1 held`. */
export function countsLabel({ counts: { spawns, states } }: Figures): string {
  const [moved, held] = [states.of("switched"), states.of("held")].map(whole);
  return `${counted(spawns, "subagent")} · ${moved} moved · ${held} held`;
}

/** Writes a saving, such as `31% to 42%`. A loss has a minus sign. */
export function savedRange({ low, high }: SavedRange): string {
  const ends = [low, high].map((share) => share < 0 ? signedPercent(share) : percent(share));
  return [...new Set(ends)].join(" to ");
}

/** Says what was saved, such as `saved 31% to 42% of their weighted usage`. */
export function savedLabel(buckets: Buckets): string {
  const { saved } = buckets.weighted;
  if (saved && saved.high < 0) return `added ${percent(-saved.high)} to their weighted usage`;
  if (saved) return `saved ${savedRange(saved)} of their weighted usage`;
  if (!buckets.isObserved) return "tokens unobserved";
  return `${percent(buckets.moved("total").share)} of tokens ran cheaper`;
}

/** Puts a session in one line of plain text, for a status line. */
export function sessionLine({ figures, isPaused }: SessionSummary): string {
  const parts = [countsLabel(figures), savedLabel(figures.tokens.buckets)];
  return plainText([...parts, ...isPaused ? ["paused"] : []].join(" · "));
}
