import * as z from "zod/mini";
import type { SessionList } from "../../src/core/route/context.ts";
import type { QuotaSnapshot, QuotaWindow } from "../../src/core/route/quota.ts";
import type { Facts } from "../../src/core/route/spawn.ts";
import type { Account } from "../../src/harness/harness.ts";
import { timeSchema } from "../../src/store/settings/quota_file.ts";
import type { State, StateFile } from "../../src/store/state.ts";
import { UnusableFile } from "../../src/system/files.ts";
import { parseJson } from "../../src/system/json.ts";
import { epochTime } from "../shared/calls.ts";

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

/** The export, in the state directory unless a variable moves it. */
const EXPORT_FILE: StateFile<NativeExport> = {
  name: "cursor-native.json",
  parse: (text, path) => parseNativeExport(text, { path }),
  fix: "Export it again, or delete it.",
};

/** What the user's export of their Cursor account adds to a spawn. */
export interface ExportedFacts extends Pick<Facts, "quota" | "unreadable"> {
  sessionList?: SessionList;
}

/** Reads the export, if the user keeps one. One that is missing or broken holds the spawn. */
export function readExport(state: State): ExportedFacts {
  if (!state.mayHave(EXPORT_FILE.name)) return {};
  try {
    const exported = state.read(EXPORT_FILE);
    if (!exported) throw new UnusableFile(state.path(EXPORT_FILE.name), "does not exist");
    const { models, quota } = exported;
    return {
      sessionList: models && { ids: models, ordered: false },
      quota: quota.windows.length > 0 ? quota : undefined,
    };
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    return { unreadable: [{ kind: "file", message: error.message }] };
  }
}

/** Cursor's usage and models. */
export const account: Account = {
  stateFiles: [EXPORT_FILE],

  // Its answer names the models of one allowance only; any other model draws on the second.
  parseUsage(text, { models, ...reading }) {
    const usage = parseJson(text, {
      path: reading.path,
      schema: z.record(z.string(), z.unknown()),
    });
    const known = { available_models: models, available_models_complete: true };
    return parseNativeExport(JSON.stringify({ ...known, ...usage }), reading).quota;
  },
};
