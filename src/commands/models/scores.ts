import { scoreKey } from "../../core/advisors/score_path.ts";
import type { HarnessName } from "../../core/catalog/catalog.ts";
import { parseModelId } from "../../core/catalog/model_id.ts";
import { type ScoreIndex, SCORES_FILE } from "../../store/learned/tuning_files.ts";
import { loadCatalog } from "../../store/settings/catalog_file.ts";
import { loadSettings } from "../../store/settings/config_file.ts";
import type { Settings } from "../../store/settings/settings.ts";
import type { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import { columns, header, name } from "../../system/terminal/layout.ts";
import { plainText, print, printJson } from "../../system/terminal/output.ts";
import { inputName, readInput } from "../shared/named_files.ts";
import { INDEXES, parseIndex } from "./parse_index.ts";

/** A call of `models scores`. */
export interface ScoresCall {
  named: HarnessName[];
  file?: string;
  json?: boolean;
  dryRun?: boolean;
  /** Leaves out the table of models. */
  status?: boolean;
  env: Environment;
  state: State;
}

/** The command lines that import each index. */
export const IMPORT_PIPES: string[] = Object.values(INDEXES)
  .map(({ url }) => `curl -sL ${url} | downshift models scores -`);

const MODES = {
  off: "Scores are not used, since the scores setting is off.",
  logged: "Their pick is logged and not used. To use it: downshift config set score_routing on",
  routing: "A spawn that is not held moves to their pick, since score_routing is on.",
};

function modeOf({ scores, scoreRouting }: Settings): keyof typeof MODES {
  if (!scores) return "off";
  return scoreRouting ? "routing" : "logged";
}

async function importIndex(file: string, { state, dryRun }: ScoresCall): Promise<ScoreIndex[]> {
  const index = parseIndex(await readInput(file), inputName(file));
  // Importing again is how a broken file is mended.
  const others = state.load(SCORES_FILE)?.indexes ?? [];
  const indexes = [
    { ...index, imported_at: new Date().toISOString() },
    ...others.filter(({ credit }) => credit !== index.credit),
  ];
  if (!dryRun) state.write(SCORES_FILE.name, `${JSON.stringify({ indexes })}\n`);
  return indexes;
}

/** Imports an index if a file is named, and shows each catalog model's scores. */
export async function scores(call: ScoresCall): Promise<void> {
  const { file, named, state, env } = call;
  const indexes = file ? await importIndex(file, call) : state.read(SCORES_FILE)?.indexes ?? [];
  const mode = modeOf(loadSettings(state, { env }));
  const rows = loadCatalog(state).models
    .filter(({ harness }) => named.length === 0 || named.some((each) => each === harness));
  const models = [...new Set(rows.map(({ id }) => id))].map((id) => ({
    id,
    scores: indexes.map(({ scores }) => scores[scoreKey(parseModelId(id))] ?? null),
  }));
  const summaries = indexes.map(({ credit, imported_at }, at) => (
    { credit, imported_at, covered: models.filter(({ scores }) => scores[at] !== null).length }
  ));
  if (call.json) return printJson({ mode, indexes: summaries, ...!call.status && { models } });
  if (indexes.length === 0) {
    return print("No scores are imported. To import an index:", ...IMPORT_PIPES);
  }
  const table = columns([
    header("model", ...indexes.map((_, at) => `[${at + 1}]`)),
    ...models.map(({ id, scores }) => [name(id), ...scores.map((each) => each?.toFixed(1) ?? "-")]),
  ], [1, 2]);
  print(
    ...call.status || file ? [] : [...table, ""],
    ...summaries.map(({ credit, imported_at, covered }, at) =>
      plainText(
        `[${at + 1}] ${credit}: scores ${covered} of ${models.length} catalog models, ` +
          `imported ${imported_at.slice(0, 10)}`,
      )
    ),
    call.dryRun ? "Nothing was stored." : MODES[mode],
  );
}
