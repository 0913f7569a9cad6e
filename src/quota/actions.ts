import { CAPABILITIES } from "../../adapters/capabilities.ts";
import { quotaFromRollout } from "../../adapters/codex/quota.ts";
import { HARNESS_NAMES, type HarnessName } from "../catalog/harness_name.ts";
import { readInput } from "../cli/read_input.ts";
import { oneOf, UsageError } from "../cli/usage_error.ts";
import { loadCatalog } from "../config/catalog_file.ts";
import { loadSettings } from "../config/load_settings.ts";
import { accountOf, readQuotaSnapshots, storeQuotaSnapshot } from "../config/quota_file.ts";
import { readDiscovered, readSessionModels } from "../config/session_lists.ts";
import type { QuotaSnapshot } from "../route/quota.ts";
import type { Environment } from "../state/environment.ts";
import { OpenFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import { plainText } from "../terminal/plain_text.ts";
import { print, printJson } from "../terminal/print.ts";
import { QUOTA_SOURCES } from "./sources.ts";
import { describeWindows, standingOf } from "./status.ts";

/** One call of a `quota` subcommand. */
export interface QuotaRequest {
  harness?: HarnessName;
  model?: string;
  source?: string;
  transcript?: string;
  json?: boolean;
  env: Environment;
  state: State;
}

const USAGE_LIMIT = 1024 * 1024;
/** Codex reports its limits after every response, so the newest is near the end. */
const ROLLOUT_TAIL_BYTES = 8 * 1024 * 1024;
const SOURCE_NAMES = Object.keys(QUOTA_SOURCES) as (keyof typeof QUOTA_SOURCES)[];

function standing(
  harness: string,
  { snapshot, model, isRequired }: {
    snapshot?: QuotaSnapshot;
    model?: string;
    isRequired: boolean;
  },
) {
  const { status, holds } = standingOf(snapshot, { model, isRequired, now: Date.now() });
  return { harness, model, status, holds_routing: holds, snapshot };
}

function describe(
  { harness, model, status, holds_routing, snapshot }: ReturnType<typeof standing>,
) {
  const subject = plainText(model ? `${harness} ${model}` : harness);
  const basis = snapshot ? `as of ${plainText(snapshot.observed_at)}` : "nothing is stored";
  const effect = holds_routing
    ? (status === "exhausted" ? "moves to a spent model are held" : "moves are held")
    : "routing goes on";
  const headline = `${subject}: ${status} (${basis}); ${effect}`;
  return snapshot?.windows.length ? `${headline}\n${describeWindows(snapshot)}` : headline;
}

/** Prints the stored usage, and whether it holds routing back. */
export function status({ harness, model, json, env, state }: QuotaRequest): void {
  const snapshots = readQuotaSnapshots(state);
  const isRequired = loadSettings(state, { env }).quotaMode === "required";
  const all = (harness ? [harness] : snapshots.map((snapshot) => snapshot.harness)).map((name) => {
    const snapshot = snapshots.find((snapshot) => snapshot.harness === name);
    return standing(name, { snapshot, model, isRequired });
  });
  if (json) return printJson(harness ? all[0] : all);
  print(...all.length > 0 ? all.map(describe) : ["No usage is stored."]);
}

async function store(snapshot: QuotaSnapshot, request: QuotaRequest): Promise<void> {
  const harness = oneOf(snapshot.harness, { name: "harness", choices: HARNESS_NAMES });
  if (request.harness && request.harness !== harness) {
    throw new UsageError(`That is ${harness}'s usage, not ${request.harness}'s.`);
  }
  if (snapshot.windows.length === 0) throw new RangeError("The input reports no usage limit");
  const account = await accountOf({ capabilities: CAPABILITIES[harness], env: request.env });
  storeQuotaSnapshot(request.state, { ...snapshot, harness, account });
  status({ ...request, harness });
}

function cursorModels(state: State): string[] {
  const catalogued = loadCatalog(state).models.filter(({ harness }) => harness === "cursor");
  return [
    ...new Set([
      ...catalogued.map(({ id }) => id),
      ...readSessionModels(state)?.cursor ?? [],
      ...readDiscovered(state)?.harnesses.cursor?.models ?? [],
    ]),
  ];
}

/** Stores the usage on standard input. */
export async function importUsage(request: QuotaRequest): Promise<void> {
  const name = oneOf(request.source ?? "normalized", { name: "source", choices: SOURCE_NAMES });
  const text = await readInput("-", { limit: USAGE_LIMIT });
  const reading = {
    path: "standard input",
    observedAt: new Date().toISOString(),
    cursorModels: name === "cursor-usage" ? cursorModels(request.state) : undefined,
  };
  await store(QUOTA_SOURCES[name](text, reading), request);
}

/** Stores the newest usage that a Codex rollout reports. */
export async function collect(request: QuotaRequest): Promise<void> {
  const { harness = "codex", transcript } = request;
  if (harness !== "codex") throw new UsageError("Only Codex's transcripts report usage limits.");
  if (!transcript) throw new UsageError("Name the rollout with --transcript FILE.");
  const file = OpenFile.open(transcript, { followLinks: true });
  if (!file) throw new Deno.errors.NotFound(`There is no file ${transcript}`);
  const snapshot = quotaFromRollout(file.tail(ROLLOUT_TAIL_BYTES));
  file.close();
  if (!snapshot) throw new RangeError(`${transcript} reports no usage limit near its end`);
  await store(snapshot, request);
}
