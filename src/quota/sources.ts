import * as z from "zod/mini";
import { parseNativeExport } from "../../adapters/cursor/native_export.ts";
import type { HarnessName } from "../catalog/harness_name.ts";
import { quotaSnapshotSchema } from "../config/quota_file.ts";
import type { QuotaSnapshot, QuotaWindow } from "../route/quota.ts";
import { parseJson } from "../state/parse_json.ts";

/** Where some usage was read, and when. */
export interface Reading {
  path: string;
  observedAt: string;
  /** The ids of the models that Cursor is known to offer. */
  cursorModels?: string[];
}

/** The latest time that a `Date` can hold, in seconds. */
const LAST_SECOND = 8.64e12;

/** The vendors spell the same two facts about a window in several ways. */
function windowSchema() {
  const percent = z.nullish(z.number().check(z.nonnegative()));
  const seconds = z.number().check(z.nonnegative(), z.lte(LAST_SECOND));
  const time = z.nullish(z.union([seconds, z.iso.datetime({ offset: true })]));
  return z.nullish(z.object({
    used_percent: percent,
    usedPercent: percent,
    used_percentage: percent,
    resets_at: time,
    resetsAt: time,
    reset_at: time,
  }));
}

type VendorWindow = z.infer<ReturnType<typeof windowSchema>>;

function snapshotOf(
  harness: HarnessName,
  { observedAt, limits }: { observedAt: string; limits: Record<string, VendorWindow> },
): QuotaSnapshot {
  const windows = Object.entries(limits).flatMap(([id, limit]): QuotaWindow[] => {
    const used_percent = limit?.used_percent ?? limit?.usedPercent ?? limit?.used_percentage;
    const reset = limit?.resets_at ?? limit?.resetsAt ?? limit?.reset_at ?? undefined;
    const resets_at = typeof reset === "number" ? new Date(reset * 1000).toISOString() : reset;
    return typeof used_percent === "number"
      ? [{ id, scope: "harness", used_percent, resets_at }]
      : [];
  });
  return { version: 1, harness, observed_at: observedAt, windows };
}

/** Reads the usage endpoint's answer, or the app server's `account/rateLimits/read`. */
function parseCodexUsage(text: string, { path, observedAt }: Reading): QuotaSnapshot {
  const window = windowSchema();
  const pair = z.nullish(z.object({ primary: window, secondary: window }));
  const body = {
    rate_limit: z.nullish(z.object({ primary_window: window, secondary_window: window })),
    rate_limits: pair,
    rateLimits: pair,
  };
  const data = parseJson(text, {
    path,
    schema: z.object({ ...body, result: z.optional(z.object(body)) }),
  });
  const { rate_limit, rate_limits, rateLimits } = data.result ?? data;
  const limits = rate_limits ?? rateLimits ??
    { primary: rate_limit?.primary_window, secondary: rate_limit?.secondary_window };
  return snapshotOf("codex", { observedAt, limits });
}

/** Cursor's answer names the models of one allowance only; any other model draws on the second. */
function parseCursorUsage(text: string, { cursorModels, ...reading }: Reading): QuotaSnapshot {
  const usage = parseJson(text, { path: reading.path, schema: z.record(z.string(), z.unknown()) });
  const known = { available_models: cursorModels, available_models_complete: true };
  return parseNativeExport(JSON.stringify({ ...known, ...usage }), reading).quota;
}

function parseStatusLine(text: string, { path, observedAt }: Reading): QuotaSnapshot {
  const window = windowSchema();
  const rate_limits = z.nullish(z.object({ five_hour: window, seven_day: window }));
  const limits = parseJson(text, { path, schema: z.object({ rate_limits }) }).rate_limits ?? {};
  return snapshotOf("claude-code", { observedAt, limits });
}

/** A parser for each format that `quota import` reads. Each throws an `UnusableFile`. */
export const QUOTA_SOURCES = {
  "normalized": (text, { path }) => parseJson(text, { path, schema: quotaSnapshotSchema() }),
  "codex-usage": parseCodexUsage,
  "cursor-usage": parseCursorUsage,
  "claude-statusline": parseStatusLine,
} satisfies Record<string, (text: string, reading: Reading) => QuotaSnapshot>;
