import type { Tier } from "../../core/catalog/tier.ts";
import { HEADS, WEIGHT_UNIT } from "../../core/classify/score.ts";
import { type Table, ZERO_CODE } from "../../core/classify/table.ts";
import { buildTable } from "./build_table.ts";
import type { Example } from "./example.ts";
import { fitLogistic, type FitOptions, type Row } from "./logistic.ts";
import { fitNaiveBayes } from "./naive_bayes.ts";
import type { View } from "./views.ts";

/** How long and how boldly to fit. */
export type Schedule = Pick<FitOptions, "epochs" | "learningRate">;

/** Evidence seen in fewer owners' tasks is somebody's own vocabulary, and is dropped. */
const FEWEST_OWNERS = 4;
/** Each hook loads the weights, and every 5,000 rows cost it about a millisecond. */
const MOST_ROWS = 6000;
/** The furthest that a cell may lie from zero and still be a printable character. */
const MOST_STEPS = 45;
/** How much of a label goes to the tier that it also allows. */
const ALSO_SHARE = 0.35;
/** The few bug reports and puzzles must hold their own against thousands of other tasks. */
const PROBLEM_IMPORTANCE = 5;

/** Numbers the keys that enough owners share, the most widespread first. */
function chooseColumns(views: readonly View[]): Map<number, number> {
  const owners = Map.groupBy(views, ({ example }) => example.owner ?? example);
  const counts = new Map<number, number>();
  for (const group of owners.values()) {
    const keys = new Set<number>();
    for (const view of group) for (const key of view.keys) keys.add(key);
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const fewest = Math.min(FEWEST_OWNERS, Math.ceil(owners.size / 20));
  const kept = [...counts].filter(([, count]) => count >= fewest).sort((a, b) => b[1] - a[1]);
  return new Map(kept.map(([key], column) => [key, column]));
}

function toRow({ keys, values, importance }: View, columns: Map<number, number>): Row {
  const row = { columns: new Int32Array(keys.length), values: new Float64Array(keys.length) };
  let size = 0;
  keys.forEach((key, i) => {
    const column = columns.get(key);
    if (column === undefined) return;
    row.columns[size] = column;
    row.values[size++] = values[i]!;
  });
  return {
    columns: row.columns.subarray(0, size),
    values: row.values.subarray(0, size),
    importance,
  };
}

function toCell(weight: number): string {
  const steps = Math.min(MOST_STEPS, Math.round(Math.sqrt(Math.abs(weight) / WEIGHT_UNIT)));
  return String.fromCharCode(ZERO_CODE + Math.sign(weight) * steps);
}

function chanceOf(wanted: Tier, { tier, also = tier }: Example): number {
  return (tier === wanted ? 1 - ALSO_SHARE : 0) + (also === wanted ? ALSO_SHARE : 0);
}

/** Fits every head to the views, and packs the weights into a table. */
export function fitModel(views: readonly View[], schedule: Schedule = {}): Table {
  const columns = chooseColumns(views);
  const rows = views.map((view) => toRow(view, columns));
  const fit = (method: typeof fitLogistic, target: (example: Example) => number, problems = 1) => {
    const weighed = rows.map((row, i) =>
      views[i]!.example.problem ? { ...row, importance: row.importance * problems } : row
    );
    const targets = views.map(({ example }) => target(example));
    return method(weighed, { ...schedule, columnCount: columns.size, targets });
  };
  const small = fit(fitNaiveBayes, (example) => chanceOf("small", example));
  const againstSmall = (tier: Tier) =>
    fit(fitNaiveBayes, (example) => chanceOf(tier, example)).map((weight, i) => weight - small[i]!);
  const heads = {
    aboveSmall: fit(fitLogistic, (example) => 1 - chanceOf("small", example), 0),
    problem: fit(fitLogistic, ({ problem }) => problem ? 1 : 0, PROBLEM_IMPORTANCE),
    frontier: fit(fitLogistic, (example) => chanceOf("frontier", example)),
    risk: fit(fitLogistic, ({ risk }) => Number(risk)),
    bayesMid: againstSmall("mid"),
    bayesFrontier: againstSmall("frontier"),
  };
  const cells = (column: number) => HEADS.map((head) => toCell(heads[head][column]!)).join("");
  // The rows that are kept are those that move the examples' scores most.
  const effects = new Float64Array(columns.size);
  for (const row of rows) {
    row.columns.forEach((column, i) => effects[column]! += row.importance * row.values[i]! ** 2);
  }
  const { aboveSmall, problem, frontier, risk } = heads;
  const kept = [...columns].map(([key, i]) => {
    const size = aboveSmall[i]! ** 2 + problem[i]! ** 2 + frontier[i]! ** 2 + risk[i]! ** 2;
    return { key, i, effect: effects[i]! * size };
  }).sort((a, b) => b.effect - a.effect).slice(0, MOST_ROWS);
  return buildTable(new Map(kept.map(({ key, i }) => [key, cells(i)])), HEADS.length);
}
