import { isForgotten, type QuotaSnapshot, type QuotaStatus, quotaStatus } from "../route/quota.ts";
import { plainText } from "../terminal/plain_text.ts";
import { table } from "../terminal/table.ts";

/** A snapshot's status. A `forgotten` one is so old that routing goes on without it. */
export type SnapshotStatus = QuotaStatus | "forgotten";

/** Gives a snapshot's status for one model or, with none, the worst for any that it names. */
export function snapshotStatus(
  snapshot: QuotaSnapshot,
  { model, now }: { model?: string; now: number },
): SnapshotStatus {
  if (isForgotten(snapshot, now)) return "forgotten";
  const models = model
    ? [model]
    : ["", ...snapshot.windows.flatMap(({ model_ids }) => model_ids ?? [])];
  const statuses = models.map((model) => quotaStatus(snapshot, { model, now }));
  const worstFirst = ["stale", "exhausted", "available"] as const;
  return worstFirst.find((status) => statuses.includes(status)) ?? "unknown";
}

/** Lays a snapshot's windows out as a table. */
export function describeWindows({ windows }: QuotaSnapshot): string {
  const rows = windows.map(({ id, used_percent, resets_at, scope, model_ids = [] }) =>
    [
      id,
      `${Math.round(used_percent)}% used`,
      resets_at ? `resets ${resets_at}` : "",
      scope === "models" ? model_ids.join(", ") : "",
    ].map(plainText)
  );
  return table(rows, { right: [1], indent: "  " });
}
