import * as z from "zod/mini";
import type { QuotaSnapshot, QuotaWindow } from "../../src/core/route/quota.ts";
import { epochTime } from "../shared/calls.ts";
import { lineReader } from "./rollout_line.ts";

const readRateLimits = lineReader("token_count", () => {
  const window = z.nullish(
    z.object({ used_percent: z.number(), resets_at: z.nullish(z.number()) }),
  );
  return z.object({
    rate_limits: z.object({ limit_id: z.nullish(z.string()), primary: window, secondary: window }),
  });
});

/** Reads the plan's limits from one rollout line, if it is a `token_count` that reports them. */
export function quotaFromLine(line: string): QuotaSnapshot | undefined {
  const { timestamp = "", payload } = (line.includes("used_percent") && readRateLimits(line)) || {};
  // Any other limit belongs to a model with an allowance of its own.
  if (!payload || (payload.rate_limits.limit_id ?? "codex") !== "codex") return undefined;
  const windows = (["primary", "secondary"] as const).flatMap((id): QuotaWindow[] => {
    const window = payload.rate_limits[id];
    if (!window) return [];
    const resets_at = epochTime(window.resets_at);
    return [{
      id,
      scope: "harness",
      used_percent: window.used_percent,
      ...resets_at && { resets_at },
    }];
  });
  if (windows.length === 0 || isNaN(Date.parse(timestamp))) return undefined;
  return { version: 1, harness: "codex", observed_at: timestamp, windows };
}

/** Finds the newest limits in the text of a rollout, or of its end. */
export function quotaFromRollout(text: string): QuotaSnapshot | undefined {
  const newest = text.split("\n").findLast(quotaFromLine);
  return newest === undefined ? undefined : quotaFromLine(newest);
}
