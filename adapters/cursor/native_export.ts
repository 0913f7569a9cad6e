import * as z from "zod/mini";
import { timeSchema } from "../../src/config/quota_file.ts";
import type { QuotaSnapshot, QuotaWindow } from "../../src/route/quota.ts";
import { parseJson } from "../../src/state/parse_json.ts";
import { epochTime } from "../shared/epoch_time.ts";

/** What an export of Cursor's usage and models says. */
export interface NativeExport {
  /** Every model of the account. Absent unless the export says that its list is complete. */
  models?: string[];
  /** It has no windows if the export does not tell which models draw on which allowance. */
  quota: QuotaSnapshot;
}

/** Options for {@linkcode parseNativeExport}. */
export interface ExportSource {
  /** Names the export in errors. */
  path: string;
  /** The time to assume for an export without one. If absent, the export must have one. */
  observedAt?: string;
}

/** Cursor's own clients write camelCase, and its protocol snake_case. */
function withSnakeCaseKeys(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const snakeCase = (key: string) => key.replace(/[A-Z]/g, "_$&").toLowerCase();
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [snakeCase(key), item]));
}

function exportSchema(observedAt: string | undefined) {
  const eitherCase = <Shape extends z.core.$ZodShape>(shape: Shape) =>
    z.pipe(z.transform(withSnakeCaseKeys), z.object(shape));
  const time = timeSchema();
  const percent = z.optional(z.number().check(z.nonnegative()));
  const ids = z.optional(z.array(z.string()));
  return eitherCase({
    observed_at: observedAt ? z._default(time, observedAt) : time,
    plan_usage: z.optional(eitherCase({ auto_percent_used: percent, api_percent_used: percent })),
    billing_cycle_end: z.optional(z.union([z.number(), z.string()])),
    auto_bucket_models: ids,
    available_models: ids,
    available_models_complete: z.optional(z.boolean()),
  });
}

/** Parses an export. Throws an `UnusableFile` that names the cause. */
export function parseNativeExport(text: string, { path, observedAt }: ExportSource): NativeExport {
  const data = parseJson(text, { path, schema: exportSchema(observedAt) });
  const models = data.available_models_complete ? data.available_models : undefined;
  const included = data.auto_bucket_models;
  const others = included && models?.filter((id) => !included.includes(id));
  const resets_at = epochTime(data.billing_cycle_end);
  const window = (id: string, model_ids?: string[], used_percent?: number): QuotaWindow[] =>
    model_ids?.length && used_percent !== undefined
      ? [{ id, scope: "models", model_ids, used_percent, resets_at }]
      : [];
  const windows = [
    ...window("cursor-models", included, data.plan_usage?.auto_percent_used),
    ...window("other-models", others, data.plan_usage?.api_percent_used),
  ];
  return {
    models,
    quota: { version: 1, harness: "cursor", observed_at: data.observed_at, windows },
  };
}
