import { Slot } from "../../core/classify/evidence.ts";
import { HEADS, WEIGHT_UNIT } from "../../core/classify/score.ts";
import { type Table, ZERO_CODE } from "../../core/classify/table.ts";
import { mix } from "../../core/classify/words.ts";
import { buildTable } from "./build_table.ts";
import type { Example } from "./example.ts";
import { fitLogistic, type FitOptions, type Row } from "./logistic.ts";
import { fitNaiveBayes } from "./naive_bayes.ts";
import type { View } from "./views.ts";

/** How long and how boldly to fit. */
export type Schedule = Pick<FitOptions, "epochs" | "learningRate">;

/** Evidence seen in fewer owners' tasks is somebody's own vocabulary, and is dropped. */
const FEWEST_OWNERS = 4;
/** Keeps a weights file within its size limit, however many examples there are. */
const MOST_COLUMNS = 15_000;
/** The furthest that a cell may lie from zero and still be a printable character. */
const MOST_STEPS = 45;
/**
 * Frontier tasks are few, so their score borrows from the better-known one: what rules out small
 * also speaks for frontier. The offset keeps the blend's chances calibrated.
 */
const BORROWED = { share: 0.2, offset: -0.75 };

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
  return new Map(kept.slice(0, MOST_COLUMNS).map(([key], column) => [key, column]));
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

/** Fits every head to the views, and packs the weights into a table. */
export function fitModel(views: readonly View[], schedule: Schedule = {}): Table {
  const columns = chooseColumns(views);
  const rows = views.map((view) => toRow(view, columns));
  const fit = (
    method: typeof fitLogistic,
    isTarget: (example: Example) => boolean,
    used = rows,
  ) => {
    const targets = views.map(({ example }) => isTarget(example));
    return method(used, { ...schedule, columnCount: columns.size, targets });
  };
  const exceptProblems = rows.map((row, i) =>
    views[i]!.example.problem ? { ...row, importance: 0 } : row
  );
  const aboveSmall = fit(fitLogistic, ({ tier }) => tier !== "small", exceptProblems);
  const frontier = fit(fitLogistic, ({ tier }) => tier === "frontier")
    .map((weight, i) => (1 - BORROWED.share) * weight + BORROWED.share * aboveSmall[i]!);
  frontier[columns.get(mix(Slot.signal, 0))!]! += BORROWED.offset;
  const small = fit(fitNaiveBayes, ({ tier }) => tier === "small");
  const againstSmall = (wanted: string) =>
    fit(fitNaiveBayes, ({ tier }) => tier === wanted).map((weight, i) => weight - small[i]!);
  const heads = {
    aboveSmall,
    problem: fit(fitLogistic, ({ problem }) => problem === true),
    frontier,
    risk: fit(fitLogistic, ({ risk }) => risk),
    bayesMid: againstSmall("mid"),
    bayesFrontier: againstSmall("frontier"),
  };
  const cells = (column: number) => HEADS.map((head) => toCell(heads[head][column]!)).join("");
  return buildTable(new Map([...columns].map(([key, i]) => [key, cells(i)])), HEADS.length);
}
