import * as z from "zod/mini";
import type { HarnessName } from "../../core/catalog/catalog.ts";
import type { QuotaSnapshot, QuotaWindow } from "../../core/route/quota.ts";
import type { UsageReading } from "../../harness/harness.ts";
import { quotaSnapshotSchema } from "../../store/settings/quota_file.ts";
import { parseJson } from "../../system/json.ts";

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
function parseCodexUsage(
  text: string,
  { path, observedAt }: Omit<UsageReading, "models">,
): QuotaSnapshot {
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

function parseStatusLine(
  text: string,
  { path, observedAt }: Omit<UsageReading, "models">,
): QuotaSnapshot {
  const window = windowSchema();
  const rate_limits = z.nullish(z.object({ five_hour: window, seven_day: window }));
  const limits = parseJson(text, { path, schema: z.object({ rate_limits }) }).rate_limits ?? {};
  return snapshotOf("claude-code", { observedAt, limits });
}

/** The formats of `quota import` that need no adapter. Each throws an `UnusableFile`. */
export const QUOTA_SOURCES = {
  "normalized": (text, { path }) => parseJson(text, { path, schema: quotaSnapshotSchema() }),
  "codex-usage": parseCodexUsage,
  "claude-statusline": parseStatusLine,
} satisfies Record<string, (text: string, reading: Omit<UsageReading, "models">) => QuotaSnapshot>;
