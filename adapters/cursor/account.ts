import type { SessionList } from "../../src/route/context.ts";
import { isForgotten, quotaStatus } from "../../src/route/quota.ts";
import type { Facts } from "../../src/route/spawn.ts";
import { UnusableFile } from "../../src/state/open_file.ts";
import type { State } from "../../src/state/state.ts";
import { parseNativeExport } from "./native_export.ts";

/** The export's name in the state directory, unless a variable moves it. */
export const EXPORT_FILE = "cursor-native.json";

/** What the user's export of their Cursor account adds to a spawn. */
export interface Account extends Pick<Facts, "quota" | "incomplete"> {
  sessionList?: SessionList;
}

/**
 * Reads the export, if the user keeps one. One that is missing or broken holds the spawn. So does a
 * stale one, until it is old enough to be forgotten.
 */
export function readAccount(state: State, now: number): Account {
  if (!state.mayHave(EXPORT_FILE)) return {};
  try {
    const text = state.text(EXPORT_FILE) ?? "";
    const { models, quota } = parseNativeExport(text, { path: state.path(EXPORT_FILE) });
    if (isForgotten(quota, now)) return {};
    const isStale = quotaStatus(quota, { model: "", now }) === "stale";
    return {
      sessionList: models && { ids: models, ordered: false },
      quota: isStale || quota.windows.length > 0 ? quota : undefined,
    };
  } catch (error) {
    if (error instanceof UnusableFile) return { incomplete: true };
    throw error;
  }
}
