import type { CatalogRow } from "../catalog/catalog.ts";
import { CATALOG_FILE } from "../config/catalog_file.ts";
import { type Discovered, DISCOVERED_FILE, readDiscovered } from "../config/session_lists.ts";
import { append } from "../setup/json_text.ts";
import { UnusableFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import type { Survey } from "./survey.ts";

function earlierLists(state: State): Discovered["harnesses"] | undefined {
  try {
    return readDiscovered(state)?.harnesses;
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
  state.write(DISCOVERED_FILE, `${JSON.stringify({ version: 1, harnesses }, null, 2)}\n`);
}

/** Adds rows to the user's catalog, which must be valid. Their own rows stay as they wrote them. */
export function addCatalogRows(state: State, rows: CatalogRow[]): void {
  const text = state.text(CATALOG_FILE) ?? '{\n  "models": []\n}\n';
  state.write(CATALOG_FILE, append(text, ["models"], { values: rows }));
}
