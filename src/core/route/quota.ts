import { type ModelId, parseModelId } from "../catalog/model_id.ts";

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
  /** A hash of the harness's folder when it was stored, since each folder has its own login. */
  account?: string;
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

/** A bare alias, such as `haiku`, stands for any version of its family. */
function isAliasOf(alias: ModelId, { family }: ModelId): boolean {
  return alias.version.length === 0 && `-${family}`.endsWith(`-${alias.family}`);
}

function covers({ scope, model_ids = [] }: QuotaWindow, id: string): boolean {
  const model = parseModelId(id);
  return scope === "harness" ||
    model_ids.map(parseModelId).some((other) =>
      other.name === model.name || isAliasOf(other, model) || isAliasOf(model, other)
    );
}

function isFresh(snapshot: QuotaSnapshot, now: number): boolean {
  // A reading from a clock that ran ahead must not stay fresh until that time comes.
  return now <= expiry(snapshot) && now >= Date.parse(snapshot.observed_at) - LONGEST_LIFE;
}

/** Lists the limits that a fresh snapshot shows to be spent. */
export function spentWindows(snapshot: QuotaSnapshot | undefined, now: number): QuotaWindow[] {
  if (!snapshot || !isFresh(snapshot, now)) return [];
  return snapshot.windows.filter(({ used_percent, resets_at }) =>
    used_percent >= 100 && (resets_at === undefined || Date.parse(resets_at) > now)
  );
}

/** Reads one model's status from a snapshot. */
export function quotaStatus(
  snapshot: QuotaSnapshot | undefined,
  { model, now }: { model: string; now: number },
): QuotaStatus {
  if (!snapshot) return "unknown";
  if (!isFresh(snapshot, now)) return "stale";
  if (!snapshot.windows.some((window) => covers(window, model))) return "unknown";
  const isSpent = spentWindows(snapshot, now).some((window) => covers(window, model));
  return isSpent ? "exhausted" : "available";
}

/** A move whose quota is in question. */
export interface QuotaCheck {
  model: string;
  /** The model that the child would otherwise get. A limit on both is no reason to stay on it. */
  insteadOf?: string;
  /** The user wants a fresh reading before any move. */
  isRequired: boolean;
  now: number;
}

/** Tells whether the quota stands against a move to a model. */
export function quotaHolds(
  snapshot: QuotaSnapshot | undefined,
  { model, insteadOf = "", isRequired, now }: QuotaCheck,
): boolean {
  const status = quotaStatus(snapshot, { model, now });
  if (status !== "exhausted") return isRequired && status !== "available";
  return spentWindows(snapshot, now)
    .some((window) => covers(window, model) && !covers(window, insteadOf));
}
