import * as z from "zod/mini";
import { FEATURE_LAYOUT } from "../../core/advisors/corrections.ts";
import {
  type CorrectionFile,
  isOutdated,
  type TeamWeights,
} from "../../core/advisors/team_weights.ts";
import { TIERS } from "../../core/catalog/tier.ts";
import { PROFILES } from "../../core/classify/classification.ts";
import { FORMS } from "../../core/classify/reading.ts";
import { HEADS } from "../../core/classify/score.ts";
import { FINGERPRINT, type Table } from "../../core/classify/table.ts";
import { type Weights, WEIGHTS_VERSION } from "../../core/classify/weights.ts";
import { UnusableFile } from "../../system/files.ts";
import { parseJson } from "../../system/json.ts";
import type { State, StateFile } from "../state.ts";

/** The most bytes that a weights file may have. */
export const WEIGHTS_LIMIT = 300_000;

/** A search for an absent key ends only at an empty row, so there must be one. */
function isSoundTable({ rows, width }: Table): boolean {
  if (rows.length % width !== 0 || /[^ -~]/.test(rows)) return false;
  for (let at = 0; at < rows.length; at += width) if (rows[at] === " ") return true;
  return false;
}

const isFromFirstRelease = (text: string) => /"version": *1\b/.test(text);

/** What to do about word-level weights that can no longer score. */
export const RETRAIN = "Train them again from the same files: downshift train FILE...";

/** Validates the text of a file that `train` wrote. Throws an error that names the cause. */
export function parseWeights(text: string, path: string): Weights {
  if (isFromFirstRelease(text)) throw new UnusableFile(path, `is from release 0.1.0. ${RETRAIN}`);
  const table = (cells: number) =>
    z.object({ width: z.literal(FINGERPRINT + cells), rows: z.string() });
  const chance = z.number().check(z.gte(0), z.lte(1));
  const limits = z.object({ aboveSmall: chance, frontier: chance, risk: chance });
  const schema = z.object({
    version: z.literal(WEIGHTS_VERSION),
    lexicon: table(2),
    model: table(HEADS.length),
    limits: z.record(z.enum(PROFILES), z.record(z.enum(FORMS), limits)),
  });
  const weights = parseJson(text, { path, schema });
  if (isSoundTable(weights.lexicon) && isSoundTable(weights.model)) return weights;
  throw new UnusableFile(path, "has a damaged table; train it again");
}

const hex = (hash: number) => (hash >>> 0).toString(16).padStart(8, "0");

/** The whole id in release 0.1.0, which reads ever fewer of a text's characters. */
function sampledHash(text: string): string {
  let hash = text.length;
  for (let at = 0; at < text.length; at += 1 + (at >> 8)) {
    hash = Math.imul(hash, 31) + text.charCodeAt(at);
  }
  return hex(hash);
}

/** Mixes in every byte, four at a time, since a hook does this cold and cannot await a digest. */
function fullHash(text: string): string {
  const bytes = new TextEncoder().encode(text);
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  let hash = bytes.length;
  for (let at = 0; at < words.length; at++) {
    hash = Math.imul(hash ^ words[at]!, 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return hex(hash);
}

/** Tells whether a logged id names some weights. Release 0.1.0 logged the first eight digits. */
export function isIdOf(logged: string, { id }: TeamWeights): boolean {
  return logged === id || logged === id.slice(0, 8);
}

function correctionSchema(): z.ZodMiniType<CorrectionFile> {
  const [number, tier] = [z.number(), z.enum(TIERS)];
  const numbers = z.array(number);
  return z.object({
    feature_layout: z.literal(FEATURE_LAYOUT),
    trained_at: z.string(),
    held_back: number,
    corrections: z.array(z.object({
      from: z.array(tier),
      to: tier,
      mix: numbers,
      needs: numbers,
      likeness: number,
      least_odds: number,
      most_odds: number,
      labels: number,
    })),
  });
}

/** Validates either kind of file that `train` writes. Throws an error that names the cause. */
export function parseTeamWeights(text: string, path: string): TeamWeights {
  const id = sampledHash(text) + fullHash(text);
  if (text.includes('"lexicon"')) {
    return { id, words: isFromFirstRelease(text) ? null : parseWeights(text, path) };
  }
  return { id, ...parseJson(text, { path, schema: correctionSchema() }) };
}

/** The weights in force. */
export const ACTIVE_WEIGHTS: StateFile<TeamWeights> = {
  name: "weights.json",
  parse: parseTeamWeights,
  limit: WEIGHTS_LIMIT,
  fallback: "the shipped weights",
  fix: "Run `downshift train --rollback`, or train and activate again.",
};

/** Reads weights as a hook does: broken or outdated ones count as absent. */
export function loadUsable(state: State, file: StateFile<TeamWeights>): TeamWeights | undefined {
  const weights = state.load(file);
  return isOutdated(weights) ? undefined : weights;
}

/** The candidate, whose tier is logged and never used. */
export const SHADOW_WEIGHTS: StateFile<TeamWeights> = {
  ...ACTIVE_WEIGHTS,
  name: "shadow-weights.json",
  fallback: "having no candidate",
  fix: "Run `downshift train` again, or delete it.",
};
