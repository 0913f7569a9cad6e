import type { HarnessName } from "../catalog/harness_name.ts";
import { readInput } from "../cli/read_input.ts";
import { UsageError } from "../cli/usage_error.ts";
import { DISCOVERED_FILE, readDiscovered } from "../config/session_lists.ts";
import type { Environment } from "../state/environment.ts";
import type { State } from "../state/state.ts";
import { codexCache } from "./codex_cache.ts";
import { parseModelList } from "./parse_model_list.ts";
import { discoveryPipe, MODEL_SOURCES } from "./sources.ts";
import type { Listing } from "./survey.ts";

/** Which lists to read. */
export interface ListingRequest {
  /** The harnesses that the user named. With none, every one that has a list at hand is read. */
  named: HarnessName[];
  /** A file that holds one harness's list, or `-` for standard input. */
  file?: string;
  env: Environment;
  /** Where earlier discoveries are stored, if they may stand in for a missing source. */
  earlier?: State;
}

async function readListing(harness: HarnessName, path: string): Promise<Listing> {
  const source = path === "-" ? "standard input" : path;
  return { harness, source, ids: parseModelList(await readInput(path), { path: source }) };
}

async function readOwnSource(harness: HarnessName, { named, env, earlier }: ListingRequest) {
  const cache = harness === "codex" ? codexCache(env) : undefined;
  try {
    if (cache) return await readListing(harness, cache);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
  const ids = earlier && readDiscovered(earlier)?.harnesses[harness]?.models;
  if (ids) return { harness, source: earlier.path(DISCOVERED_FILE), ids };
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
  const harnesses = named.length > 0 ? named : Object.keys(MODEL_SOURCES) as HarnessName[];
  const results = await Promise.allSettled(
    harnesses.map((harness) =>
      file === undefined ? readOwnSource(harness, request) : readListing(harness, file)
    ),
  );
  return {
    listings: results.flatMap((result) => result.status === "fulfilled" && result.value || []),
    failures: results.flatMap((result) =>
      result.status === "rejected" ? result.reason.message : []
    ),
  };
}
