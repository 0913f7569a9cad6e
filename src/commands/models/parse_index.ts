import * as z from "zod/mini";
import { scoreKey } from "../../core/advisors/score_path.ts";
import { compareVersions, parseModelId } from "../../core/catalog/model_id.ts";
import type { ScoreIndex } from "../../store/learned/tuning_files.ts";
import { UnusableFile } from "../../system/files.ts";
import { parseJson } from "../../system/json.ts";

const FIELD = /(?:"([^"]*(?:""[^"]*)*)"|([^,\r\n]*))(,|\r\n?|\n|$)/gy;

/** Cuts comma-separated text into rows of trimmed fields. A quoted field may hold anything. */
export function parseCsv(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, bare, end] of text.trim().matchAll(FIELD)) {
    rows.at(-1)!.push((quoted?.replaceAll('""', '"') ?? bare!).trim());
    if (end === "") break;
    if (end !== ",") rows.push([]);
  }
  return rows.filter((row) => row.some(Boolean));
}

/** The two public indexes: how each is credited, and where it is published. */
export const INDEXES = {
  epoch: {
    credit: "Epoch Capabilities Index, by Epoch AI (CC BY 4.0)",
    url: "https://epoch.ai/data/eci_scores.csv",
  },
  openRouter: {
    credit: "Intelligence Index, by Artificial Analysis, through OpenRouter",
    url: "https://openrouter.ai/api/v1/models",
  },
};

/** Keeps the file that each hook reads small. Either index has a few hundred. */
const MOST_MODELS = 2000;
/** The columns of the name and the score, in Epoch's present export and in its earlier one. */
const EPOCH_COLUMNS = [["model", "eci"], ["model version", "eci score"]] as const;

type Rating = [name: string, score: number];

function epochRatings(text: string, path: string): Rating[] {
  const [header = [], ...rows] = parseCsv(text);
  const titles = header.map((title) => title.toLowerCase());
  const columns = EPOCH_COLUMNS.find((pair) => pair.every((title) => titles.includes(title)));
  if (!columns) {
    const expected =
      `Epoch's CSV, with commas and "Model" and "eci" on line 1, nor OpenRouter's JSON`;
    throw new UnusableFile(path, `is neither ${expected}`);
  }
  const [name, score] = columns.map((title) => titles.indexOf(title));
  return rows.filter((row) => row[score!]).map((row) => {
    const [model = "", value] = [row[name!], row[score!]];
    if (Number.isFinite(Number(value))) return [model, Number(value)];
    throw new UnusableFile(path, `gives ${model} the score "${value}", which is not a number`);
  });
}

function openRouterRatings(text: string, path: string): Rating[] {
  const analysis = z.object({ intelligence_index: z.nullish(z.number()) });
  const benchmarks = z.object({ artificial_analysis: z.nullish(analysis) });
  const model = z.object({ id: z.string(), benchmarks: z.nullish(benchmarks) });
  return parseJson(text, { path, schema: z.object({ data: z.array(model) }) }).data
    .map(({ id, benchmarks }) => [id, benchmarks?.artificial_analysis?.intelligence_index ?? NaN]);
}

/** Reads `Claude Opus 5.5 (Sep 2026)`, `claude-opus-5-5_high` and `…-5.5:batch` as one model. */
function identify(name: string) {
  return parseModelId(name.split(/[(_:]/)[0]!.trim().replace(/\s+/g, "-"));
}

function toScores(ratings: Rating[]): ScoreIndex["scores"] {
  // Later entries win: the lowest of a model's variants, and for a bare family its newest model.
  const models = ratings
    .map(([name, score]) => ({ ...identify(name), score }))
    .filter(({ family, score }) => family && Number.isFinite(score))
    .sort((a, b) => compareVersions(a.version, b.version) || b.score - a.score);
  return Object.fromEntries(
    models.flatMap(({ family, version, score }) =>
      [version, []].map((version) => [scoreKey({ family, version }), score])
    ),
  );
}

/** Reads either index as it is published. Throws an error that names the cause. */
export function parseIndex(text: string, path: string): Omit<ScoreIndex, "imported_at"> {
  if (text.trim() === "") {
    throw new UnusableFile(
      path,
      `is empty; pipe in ${INDEXES.epoch.url} or ${INDEXES.openRouter.url}`,
    );
  }
  const isJson = /^\s*[[{]/.test(text);
  const ratings = (isJson ? openRouterRatings : epochRatings)(text, path);
  if (ratings.length > MOST_MODELS) {
    throw new UnusableFile(path, `lists more than ${MOST_MODELS} models`);
  }
  const scores = toScores(ratings);
  if (Object.keys(scores).length === 0) throw new UnusableFile(path, "gives no model a score");
  return { credit: INDEXES[isJson ? "openRouter" : "epoch"].credit, scores };
}
