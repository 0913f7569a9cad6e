import { harnessNamed } from "../../../adapters/mod.ts";
import { HARNESS_NAMES, type HarnessName } from "../../core/catalog/catalog.ts";
import type { QuotaSnapshot } from "../../core/route/quota.ts";
import type { Account } from "../../harness/harness.ts";
import { loadCatalog } from "../../store/settings/catalog_file.ts";
import { loadSettings } from "../../store/settings/config_file.ts";
import { accountOf, QUOTA_FILE, storeQuotaSnapshot } from "../../store/settings/quota_file.ts";
import {
  DISCOVERED_FILE,
  SESSION_MODELS_FILE,
  writtenList,
} from "../../store/settings/session_lists.ts";
import type { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import { OpenFile } from "../../system/files.ts";
import { plainText, print, printJson } from "../../system/terminal/output.ts";
import { readInput } from "../shared/named_files.ts";
import { oneOf, UsageError } from "../shared/usage_error.ts";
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
  accounts: Map<HarnessName, Account>;
  state: State;
}

const USAGE_LIMIT = 1024 * 1024;
/** Codex reports its limits after every response, so the newest is near the end. */
const ROLLOUT_TAIL_BYTES = 8 * 1024 * 1024;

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
  const snapshots = state.read(QUOTA_FILE) ?? [];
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
  const account = await accountOf({
    capabilities: harnessNamed(harness).capabilities,
    env: request.env,
  });
  storeQuotaSnapshot(request.state, { ...snapshot, harness, account });
  status({ ...request, harness });
}

function knownModels(harness: HarnessName, state: State): string[] {
  const catalogued = loadCatalog(state).models.filter((model) => model.harness === harness);
  return [
    ...new Set([
      ...catalogued.map(({ id }) => id),
      ...writtenList(state.read(SESSION_MODELS_FILE), { harness })?.ids ?? [],
      ...state.read(DISCOVERED_FILE)?.harnesses[harness]?.models ?? [],
    ]),
  ];
}

/** Stores the usage on standard input. */
export async function importUsage(request: QuotaRequest): Promise<void> {
  const { source = "normalized", accounts, state } = request;
  const parsers: Record<string, typeof QUOTA_SOURCES.normalized> = { ...QUOTA_SOURCES };
  for (const [harness, { parseUsage }] of accounts) {
    if (!parseUsage) continue;
    parsers[`${harness}-usage`] = (text, reading) =>
      parseUsage(text, { ...reading, models: knownModels(harness, state) });
  }
  const parse = parsers[oneOf(source, { name: "source", choices: Object.keys(parsers) })]!;
  const text = await readInput("-", { limit: USAGE_LIMIT });
  await store(
    parse(text, { path: "standard input", observedAt: new Date().toISOString() }),
    request,
  );
}

/** Stores the newest usage that a Codex rollout reports. */
export async function collect(request: QuotaRequest): Promise<void> {
  const { harness = "codex", transcript } = request;
  const usageIn = request.accounts.get(harness)?.usageInTranscript;
  if (!usageIn) throw new UsageError("Only Codex's transcripts report usage limits.");
  if (!transcript) throw new UsageError("Name the rollout with --transcript FILE.");
  const file = OpenFile.open(transcript, { followLinks: true });
  if (!file) throw new Deno.errors.NotFound(`There is no file ${transcript}`);
  const snapshot = usageIn(file.tail(ROLLOUT_TAIL_BYTES));
  file.close();
  if (!snapshot) throw new RangeError(`${transcript} reports no usage limit near its end`);
  await store(snapshot, request);
}
