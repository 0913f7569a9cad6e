import type { Metrics } from "../../compaction/metrics.ts";
import type { CompactionMode } from "../../compaction/settings.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import type { Reduction } from "./benchmark.ts";
import type { Finding } from "./health.ts";

/** A tool that can shorten outputs. */
export interface Provider {
  name: string;
  available: boolean;
  detail: string;
}

const MEANINGS: Record<CompactionMode, string> = {
  off: "outputs are neither changed nor measured. Turn it on with `downshift context enable`.",
  observe: "outputs are measured and left as they are.",
  safe: "passing tests, progress, colour codes and repeats are removed from shell output.",
};

const count = (value: number) => value.toLocaleString("en-US");
const share = (part: number, whole: number) => `${(100 * part / (whole || 1)).toFixed(1)}%`;

/** Says what a mode does. */
export function describeMode(mode: CompactionMode): string {
  return `Compaction is ${style.bold(mode)}: ${MEANINGS[mode]}`;
}

/** Lays out the log's totals. */
export function describeMetrics(metrics: Metrics): string {
  const { outputs, bytes, removed_bytes: removed, removable_bytes: removable } = metrics;
  if (outputs === 0) return "No output has been measured yet; see `downshift context doctor`.";
  const rows = [
    ["Shell outputs", count(outputs)],
    ["Shortened", count(metrics.shortened)],
    ["Bytes", count(bytes)],
    ["Removed", count(removed), share(removed, bytes)],
    ["Removable, but only observed", count(removable), share(removable, bytes)],
  ];
  if (metrics.skipped_lines > 0) rows.push(["Unreadable log lines", count(metrics.skipped_lines)]);
  return `${
    table(rows, { right: [1, 2] })
  }\n\nThese are bytes of shell output, not tokens or money.`;
}

/** Lays out named reductions. */
export function describeReductions(reductions: (Reduction & { name: string })[]): string {
  const rows = reductions.map(({ name, outputs, shortened, bytes, removable_bytes: removable }) => [
    plainText(name),
    ...[outputs, shortened, bytes, removable].map(count),
    share(removable, bytes),
  ]);
  const heading = ["", "outputs", "shortened", "bytes", "removable", "share"];
  return table([heading, ...rows], { right: [1, 2, 3, 4, 5] });
}

/** Lays out the providers. */
export function describeProviders(providers: Provider[]): string {
  return table(
    providers.map((it) => [it.name, it.available ? "available" : "not found", it.detail]),
  );
}

/** Lays out the findings, each with its fix. */
export function describeFindings(findings: Finding[]): string {
  const colours = { ok: style.green, warn: style.yellow, fail: style.red };
  return table(findings.flatMap(({ status, detail, fix }) => [
    [colours[status](status), plainText(detail)],
    ...fix ? [["", fix]] : [],
  ]));
}
