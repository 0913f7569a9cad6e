import { stripVTControlCharacters } from "node:util";
import * as z from "zod/mini";
import { harnessNamed } from "../../../adapters/mod.ts";
import { HARNESS_NAMES, type HarnessName } from "../../core/catalog/catalog.ts";
import type { Account } from "../../harness/harness.ts";
import { DISCOVERED_FILE } from "../../store/settings/session_lists.ts";
import type { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import { UnusableFile } from "../../system/files.ts";
import { parseJson } from "../../system/json.ts";
import { discoveryPipe } from "../shared/model_lists.ts";
import { readInput } from "../shared/named_files.ts";
import { UsageError } from "../shared/usage_error.ts";
import type { Listing } from "./survey.ts";

const MOST_MODELS = 5000;
const ID = String.raw`[\w~][\w./:@~[\]-]{0,199}`;
const IS_ID = new RegExp(`^${ID}$`);
/** Words that ask the harness to choose, and name no model. */
const SELECTORS = ["auto", "default", "inherit"];

const TEXT_ROWS = [
  // cursor-agent: `composer-2.5 - Composer 2.5 (current)`
  new RegExp(String.raw`^(${ID}) - \S`),
  // grok: `* grok-4.7 (default)`
  new RegExp(String.raw`^[*-] (${ID})(?: \(.*\))?$`),
  // opencode, or a list by hand: the id alone. A capitalised word is a heading or an error.
  new RegExp(String.raw`^(?![A-Z][a-z]*$)(${ID})(?<![.:])(?:\t.*| {2}.*)?$`),
];

function jsonIds(text: string, path: string): string[] {
  const entries = z.array(z.union([
    z.string(),
    // Kiro
    z.object({ model_id: z.string() }),
    // The providers' own APIs
    z.object({ id: z.string() }),
  ]));
  const schema = z.union([
    entries,
    z.object({ models: z.optional(entries), data: z.optional(entries) }),
  ]);
  const list = parseJson(text, { path, schema });
  return (Array.isArray(list) ? list : list.models ?? list.data ?? []).map((entry) => {
    if (typeof entry === "string") return entry;
    return "model_id" in entry ? entry.model_id : entry.id;
  });
}

function textIds(text: string): string[] {
  return stripVTControlCharacters(text).split(/[\r\n]+/).flatMap((line) =>
    TEXT_ROWS.map((row) => row.exec(line.trim())?.[1]).find(Boolean) ?? []
  );
}

/**
 * Reads the model ids from what a harness or a provider's API prints. Throws an
 * {@linkcode UnusableFile} if there are none, as when the harness printed an error instead.
 */
export function parseModelList(
  text: string,
  { path, account }: { path: string; account?: Account },
): string[] {
  const found = account?.parseModels?.(text, path) ??
    (/^\s*[[{]/.test(text) ? jsonIds(text, path) : textIds(text));
  const ids = [...new Set(found)].filter((id) => IS_ID.test(id) && !SELECTORS.includes(id));
  if (ids.length === 0) throw new UnusableFile(path, "lists no models");
  if (ids.length > MOST_MODELS) throw new UnusableFile(path, `lists over ${MOST_MODELS} models`);
  return ids;
}

/** Which lists to read. */
export interface ListingRequest {
  /** The harnesses that the user named. With none, every one that has a list at hand is read. */
  named: HarnessName[];
  /** A file that holds one harness's list, or `-` for standard input. */
  file?: string;
  env: Environment;
  accounts: Map<HarnessName, Account>;
  /** Where earlier discoveries are stored, if they may stand in for a missing source. */
  earlier?: State;
}

async function readListing(
  harness: HarnessName,
  { path, account }: { path: string; account?: Account },
): Promise<Listing> {
  const source = path === "-" ? "standard input" : path;
  return { harness, source, ids: parseModelList(await readInput(path), { path: source, account }) };
}

async function readOwnSource(
  harness: HarnessName,
  { named, env, earlier, accounts }: ListingRequest,
) {
  const account = accounts.get(harness);
  const cache = account?.modelsCache?.path(env);
  try {
    if (cache) return await readListing(harness, { path: cache, account });
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
  const ids = earlier && earlier.read(DISCOVERED_FILE)?.harnesses[harness]?.models;
  if (ids) return { harness, source: earlier.path(DISCOVERED_FILE.name), ids };
  if (named.length === 0) return undefined;
  throw new Error(
    `There is no list of ${harness}'s models here. Run:\n  ${discoveryPipe(harness)}`,
  );
}

/** Reads each harness's list. A source that fails is reported, and does not stop the others. */
export async function readListings(
  request: ListingRequest,
): Promise<{ listings: Listing[]; failures: string[] }> {
  const { named, file } = request;
  if (file !== undefined && named.length !== 1) {
    throw new UsageError("Say whose list this is with one --harness.");
  }
  const harnesses = named.length > 0
    ? named
    : HARNESS_NAMES.filter((name) => harnessNamed(name).modelList);
  const results = await Promise.allSettled(
    harnesses.map((harness) =>
      file === undefined
        ? readOwnSource(harness, request)
        : readListing(harness, { path: file, account: request.accounts.get(harness) })
    ),
  );
  return {
    listings: results.flatMap((result) => result.status === "fulfilled" && result.value || []),
    failures: results.flatMap((result) =>
      result.status === "rejected" ? result.reason.message : []
    ),
  };
}
