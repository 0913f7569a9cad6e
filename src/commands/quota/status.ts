import {
  quotaHolds,
  type QuotaSnapshot,
  type QuotaStatus,
  quotaStatus,
} from "../../core/route/quota.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText } from "../../system/terminal/output.ts";

/** What a snapshot says of some models, and whether it holds a move to any of them. */
export interface Standing {
  status: QuotaStatus;
  holds: boolean;
}

/** Gives a snapshot's standing for one model or, with none, the worst for any that it names. */
export function standingOf(
  snapshot: QuotaSnapshot | undefined,
  { model, ...check }: { model?: string; isRequired: boolean; now: number },
): Standing {
  const named = snapshot?.windows.flatMap(({ model_ids }) => model_ids ?? []) ?? [];
  const models = model ? [model] : named.length > 0 ? named : [""];
  const statuses = models.map((model) => quotaStatus(snapshot, { model, now: check.now }));
  const worstFirst = ["stale", "exhausted", "available"] as const;
  return {
    status: worstFirst.find((status) => statuses.includes(status)) ?? "unknown",
    holds: models.some((model) => quotaHolds(snapshot, { model, ...check })),
  };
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
