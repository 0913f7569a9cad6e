import * as z from "zod/mini";
import { UnusableFile } from "../state/open_file.ts";
import { parseJson } from "../state/parse_json.ts";
import { PROFILES } from "./classification.ts";
import { FORMS } from "./reading.ts";
import { HEADS } from "./score.ts";
import { FINGERPRINT, type Table } from "./table.ts";
import { type Weights, WEIGHTS_VERSION } from "./weights.ts";

/** The most bytes that a weights file may have. */
export const WEIGHTS_LIMIT = 300_000;

/** A search for an absent key ends only at an empty row, so there must be one. */
function isSound({ rows, width }: Table): boolean {
  if (rows.length % width !== 0 || /[^ -~]/.test(rows)) return false;
  for (let at = 0; at < rows.length; at += width) if (rows[at] === " ") return true;
  return false;
}

/** Validates the text of a file that `train` wrote. Throws an error that names the cause. */
export function parseWeights(text: string, path: string): Weights {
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
  if (isSound(weights.lexicon) && isSound(weights.model)) return weights;
  throw new UnusableFile(path, "has a damaged table; train it again");
}
