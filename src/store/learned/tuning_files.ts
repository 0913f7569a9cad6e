import * as z from "zod/mini";
import type { Memory } from "../../core/advisors/adapt_memory.ts";
import { FEATURE_LAYOUT } from "../../core/advisors/corrections.ts";
import type { Tuning } from "../../core/decide.ts";
import type { Settings } from "../settings/settings.ts";
import { type State, type StateFile, stateFile } from "../state.ts";
import { ACTIVE_WEIGHTS, loadUsable, SHADOW_WEIGHTS } from "./weights_file.ts";

/** One public index, as it was imported. */
export interface ScoreIndex {
  /** Who publishes it, as they ask to be credited. */
  credit: string;
  imported_at: string;
  /** By `scoreKey`. */
  scores: Record<string, number>;
}

/** The imported indexes, newest first. */
export const SCORES_FILE: StateFile<{ indexes: ScoreIndex[] }> = stateFile({
  name: "scores.json",
  fallback: "the tiers alone",
  fix: "Delete it, or import it again with `downshift models scores`.",
  schema() {
    const scores = z.record(z.string(), z.number());
    return z.object({
      indexes: z.array(z.object({ credit: z.string(), imported_at: z.string(), scores })),
    });
  },
});

/** The adapt memory, which each review updates. */
export const MEMORY_FILE: StateFile<{ shapes: Memory }> = stateFile({
  name: "adapt-memory.json",
  fallback: "having no memory",
  fix: "Delete it; the next `downshift feedback` writes it afresh.",
  schema() {
    const counts = z.array(z.number());
    const shapes = z.record(z.string(), z.object({ hits: counts, misses: counts }));
    return z.object({ feature_layout: z.literal(FEATURE_LAYOUT), shapes });
  },
});

/** Reads the activated weights and the files of the other advisors. It never reads the reviews. */
export function loadTuning(state: State, settings: Settings): Tuning {
  const indexes = settings.scores ? state.load(SCORES_FILE)?.indexes : undefined;
  return {
    active: loadUsable(state, ACTIVE_WEIGHTS),
    shadow: loadUsable(state, SHADOW_WEIGHTS),
    memory: state.load(MEMORY_FILE)?.shapes,
    scores: indexes &&
      { indexes: indexes.map(({ scores }) => scores), isOptedIn: settings.scoreRouting },
  };
}
