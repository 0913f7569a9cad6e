import { parseModelId } from "../catalog/model_id.ts";

/** One usage limit of a plan. */
export interface QuotaWindow {
  id: string;
  scope: "harness" | "models";
  model_ids?: string[];
  used_percent: number;
  resets_at?: string;
}

/** A harness's usage limits at one moment. Times are RFC 3339. */
export interface QuotaSnapshot {
  version: 1;
  harness: string;
  observed_at: string;
  expires_at?: string;
  windows: QuotaWindow[];
}

/** Where the quota came from. A source without a snapshot could not be read. */
export interface Quota {
  source: "payload" | "native" | "stored";
  snapshot?: QuotaSnapshot;
}

/** Whether a model has quota left. */
export type QuotaStatus = "available" | "exhausted" | "stale" | "unknown";

const MINUTE = 60_000;
const DEFAULT_LIFE = 5 * MINUTE;
const LONGEST_LIFE = 15 * MINUTE;
const FORGOTTEN_AFTER = 60 * MINUTE;

function expiry({ observed_at, expires_at }: QuotaSnapshot): number {
  const observed = Date.parse(observed_at);
  if (expires_at === undefined) return observed + DEFAULT_LIFE;
  return Math.min(Date.parse(expires_at), observed + LONGEST_LIFE);
}

/** Lets a snapshot stay fresh for as long as any may. */
export function withLongestLife(snapshot: QuotaSnapshot): QuotaSnapshot {
  const end = new Date(Date.parse(snapshot.observed_at) + LONGEST_LIFE);
  return { ...snapshot, expires_at: end.toJSON() };
}

/** Tells whether a snapshot is so far from now that routing goes on as if there were none. */
export function isForgotten(snapshot: QuotaSnapshot, now: number): boolean {
  return Math.abs(now - expiry(snapshot)) > FORGOTTEN_AFTER;
}

/** Reads one model's status from a snapshot. */
export function quotaStatus(
  snapshot: QuotaSnapshot | undefined,
  { model, now }: { model: string; now: number },
): QuotaStatus {
  if (!snapshot) return "unknown";
  if (now > expiry(snapshot)) return "stale";
  const { name } = parseModelId(model);
  const windows = snapshot.windows.filter(({ scope, model_ids = [] }) =>
    scope === "harness" || model_ids.some((id) => parseModelId(id).name === name)
  );
  if (windows.length === 0) return "unknown";
  const isSpent = ({ used_percent, resets_at }: QuotaWindow) =>
    used_percent >= 100 && (resets_at === undefined || Date.parse(resets_at) > now);
  return windows.some(isSpent) ? "exhausted" : "available";
}
