import type { SessionList } from "../../src/route/context.ts";
import type { Facts } from "../../src/route/spawn.ts";
import { UnusableFile } from "../../src/state/open_file.ts";
import type { State } from "../../src/state/state.ts";
import { parseNativeExport } from "./native_export.ts";

/** The export's name in the state directory, unless a variable moves it. */
export const EXPORT_FILE = "cursor-native.json";

/** What the user's export of their Cursor account adds to a spawn. */
export interface Account extends Pick<Facts, "quota" | "unreadable"> {
  sessionList?: SessionList;
}

/** Reads the export, if the user keeps one. One that is missing or broken holds the spawn. */
export function readAccount(state: State): Account {
  if (!state.mayHave(EXPORT_FILE)) return {};
  const path = state.path(EXPORT_FILE);
  try {
    const text = state.text(EXPORT_FILE);
    if (text === undefined) throw new UnusableFile(path, "does not exist");
    const { models, quota } = parseNativeExport(text, { path });
    return {
      sessionList: models && { ids: models, ordered: false },
      quota: quota.windows.length > 0 ? quota : undefined,
    };
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    return { unreadable: [{ kind: "file", message: error.message }] };
  }
}
