import type { CatalogRow, HarnessName } from "../../core/catalog/catalog.ts";
import type { Account } from "../../harness/harness.ts";
import { CATALOG_FILE, loadCatalog } from "../../store/settings/catalog_file.ts";
import { type Discovered, DISCOVERED_FILE } from "../../store/settings/session_lists.ts";
import type { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import { UnusableFile } from "../../system/files.ts";
import { plainLines, plainText, print, printJson, warn } from "../../system/terminal/output.ts";
import { append } from "../setup/json_text.ts";
import { discoveryPipe } from "../shared/model_lists.ts";
import { readListings } from "./read_listings.ts";
import { type Survey, survey } from "./survey.ts";
import { describeCatalog, describeGaps, describeSurvey } from "./view.ts";

function earlierLists(state: State): Discovered["harnesses"] | undefined {
  try {
    return state.read(DISCOVERED_FILE)?.harnesses;
  } catch (error) {
    // The file is only a cache, and discovering again is how it is mended.
    if (!(error instanceof UnusableFile)) throw error;
  }
}

/** Stores the surveyed lists for the hooks. Other harnesses keep theirs. */
export function storeDiscovered(state: State, surveys: Survey[]): void {
  const harnesses = { ...earlierLists(state) };
  for (const { harness, targets, untiered } of surveys) {
    // Untiered ids stay, so that giving one a tier takes effect without another discovery.
    const models = [...targets.map(({ id }) => id), ...untiered];
    harnesses[harness] = { discovered_at: new Date().toISOString(), models };
  }
  state.write(DISCOVERED_FILE.name, `${JSON.stringify({ version: 1, harnesses }, null, 2)}\n`);
}

/** Adds rows to the user's catalog, which must be valid. Their own rows stay as they wrote them. */
export function addCatalogRows(state: State, rows: CatalogRow[]): void {
  const text = state.text(CATALOG_FILE.name) ?? '{\n  "models": []\n}\n';
  state.write(CATALOG_FILE.name, append(text, ["models"], { values: rows }));
}

/** One call of a `models` subcommand. */
export interface ModelsRequest {
  named: HarnessName[];
  file?: string;
  json?: boolean;
  dryRun?: boolean;
  env: Environment;
  accounts: Map<HarnessName, Account>;
  state: State;
}

const NOTHING_FOUND = "Found no harness's list of models here. Pipe one in, as in:\n" +
  `  ${discoveryPipe("cursor")}`;

async function readSurveys(request: ModelsRequest, { earlier }: { earlier?: State } = {}) {
  const catalog = loadCatalog(request.state);
  const { listings, failures } = await readListings({ ...request, earlier });
  if (listings.length + failures.length === 0) failures.push(NOTHING_FOUND);
  for (const failure of failures) warn(`downshift: ${plainLines(failure)}`);
  const surveys = listings.map((listing) => survey(listing, catalog));
  return { surveys, exitCode: failures.length > 0 ? 1 : 0 };
}

const unknownRows = (surveys: Survey[]) =>
  surveys.flatMap(({ harness, unknown }) => unknown.map((id) => ({ harness, id })));

/** Prints the catalog in force. */
export function list({ named, json, state }: ModelsRequest): number {
  const catalog = loadCatalog(state);
  const models = catalog.models
    .filter(({ harness }) => named.length === 0 || named.some((name) => name === harness));
  if (json) printJson({ prices_as_of: catalog.prices_as_of, models });
  else print(describeCatalog({ ...catalog, models }));
  return 0;
}

/** Stores the models that each harness offers, for its hook to choose from. */
export async function discover(request: ModelsRequest): Promise<number> {
  const { surveys, exitCode } = await readSurveys(request);
  if (surveys.length > 0 && !request.dryRun) storeDiscovered(request.state, surveys);
  if (request.json) printJson(surveys);
  else if (surveys.length > 0) {
    print(...surveys.map(describeSurvey), "", request.dryRun ? "Nothing was stored." : "Stored.");
  }
  return exitCode;
}

/** Prints the listed models that the catalog lacks. */
export async function check(request: ModelsRequest): Promise<number> {
  const { surveys, exitCode } = await readSurveys(request, { earlier: request.state });
  if (request.json) {
    printJson(surveys.map(({ harness, inherited, unknown }) => ({ harness, inherited, unknown })));
  } else if (surveys.length > 0) {
    const hint = "`downshift models pull` adds the untiered ones to your catalog.";
    print(...surveys.map(describeGaps), ...unknownRows(surveys).length > 0 ? ["", hint] : []);
  }
  return exitCode;
}

/** Adds the unknown models to the user's catalog. One with a family's tier would only lose it. */
export async function pull(request: ModelsRequest): Promise<number> {
  const { state, dryRun, json } = request;
  const { surveys, exitCode } = await readSurveys(request, { earlier: state });
  const rows = unknownRows(surveys);
  if (rows.length > 0 && !dryRun) addCatalogRows(state, rows);
  if (json) printJson(rows);
  else if (rows.length > 0) {
    print(
      `${dryRun ? "Would add" : "Added"} to ${plainText(state.path(CATALOG_FILE.name))}:`,
      ...rows.map(({ harness, id }) => `  ${harness}  ${id}`),
      'None is a target until you give its row a "tier": small, mid or frontier.',
    );
  } else if (surveys.length > 0) print("Every listed model already has a tier or a row.");
  return exitCode;
}
