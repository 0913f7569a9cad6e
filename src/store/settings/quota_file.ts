import * as z from "zod/mini";
import type { Quota, QuotaSnapshot } from "../../core/route/quota.ts";
import type { Environment } from "../../system/environment.ts";
import { anyCase } from "../../system/json.ts";
import { hashId } from "../hash_id.ts";
import { type State, type StateFile, stateFile } from "../state.ts";

const CLOCK_SKEW_MS = 60_000;

/** Makes the schema of a time. It must start with the year, since `01/02/2027` is two dates. */
export function timeSchema(): z.ZodMiniType<string> {
  return z.string().check(z.refine((text) => /^\d{4}-/.test(text) && !isNaN(Date.parse(text))));
}

/** Makes the schema of one snapshot. */
export function quotaSnapshotSchema(): z.ZodMiniType<QuotaSnapshot> {
  const time = timeSchema();
  return z.object({
    version: z.literal(1),
    harness: z.string(),
    account: z.optional(z.string()),
    observed_at: time,
    expires_at: z.optional(time),
    windows: z.array(z.object({
      id: z.string(),
      scope: anyCase(["harness", "models"]),
      model_ids: z.optional(z.array(z.string())),
      used_percent: z.number().check(z.nonnegative()),
      resets_at: z.optional(time),
    })),
  });
}

/** The last snapshot of each harness: a list, or one alone. */
export const QUOTA_FILE: StateFile<QuotaSnapshot[]> = stateFile({
  name: "quota.json",
  fallback: "having no quota",
  fix: "Delete it, or import fresh usage.",
  schema() {
    const snapshot = quotaSnapshotSchema();
    return z.pipe(z.union([z.array(snapshot), snapshot]), z.transform((stored) => [stored].flat()));
  },
});

/** Stores a harness's snapshot in place of its last one. Throws a `RangeError` for an older one. */
export function storeQuotaSnapshot(state: State, snapshot: QuotaSnapshot): void {
  const observed = Date.parse(snapshot.observed_at);
  const latest = Date.now() + CLOCK_SKEW_MS;
  if (observed > latest) throw new RangeError(`${snapshot.observed_at} lies in the future`);
  // A new snapshot is how a broken file is mended.
  const stored = state.load(QUOTA_FILE) ?? [];
  const last = stored.find(({ harness }) => harness === snapshot.harness)?.observed_at;
  if (last && Date.parse(last) > observed && Date.parse(last) <= latest) {
    throw new RangeError(`Usage as of ${snapshot.observed_at} is older than that stored (${last})`);
  }
  const others = stored.filter(({ harness }) => harness !== snapshot.harness);
  state.write(QUOTA_FILE.name, `${JSON.stringify([...others, snapshot], null, 2)}\n`);
}

/** Gives a harness's stored quota. */
export function storedQuota(state: State, harness: string): Quota | undefined {
  const snapshot = state.load(QUOTA_FILE)?.find((snapshot) => snapshot.harness === harness);
  return snapshot && { source: "stored", snapshot };
}

/** Whose usage is meant. */
export interface Login {
  capabilities: { homeVariable?: string };
  env: Environment;
}

/** Names the account in use. People keep each further login in a folder of its own. */
export async function accountOf({ capabilities: { homeVariable }, env }: Login): Promise<string> {
  return (await hashId(`account:${homeVariable ? env(homeVariable) ?? "" : ""}`)).slice(0, 16);
}

/** Drops a stored quota that is another account's. */
export async function ofThisAccount(
  quota: Quota | undefined,
  login: Login,
): Promise<Quota | undefined> {
  const account = quota?.snapshot?.account;
  return !account || account === await accountOf(login) ? quota : undefined;
}
