import { quantile } from "simple-statistics";
import { BUDGET, readConfig } from "../../search/project.ts";
import { rereadSource } from "../../search/read_source.ts";
import { type Index, refresh } from "../../search/refresh.ts";
import { search } from "../../search/search.ts";
import { Store } from "../../search/store.ts";
import { findDefinitions } from "../../search/symbols.ts";
import { wordsOf } from "../../search/terms.ts";
import { table } from "../../system/terminal/layout.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { assertAllowed, describeIndex, type Workspace } from "./switch.ts";

const QUERIES = 20;

function timed<Value>(work: () => Value): [Value, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

/** Makes prompts from files spread over the project: each asks for a symbol, or else the path, in words. */
function samplePrompts({ root, documents }: Index): string[] {
  const paths = documents.map(({ path }) => path).sort();
  return Array.from({ length: QUERIES }, (_, at) => {
    const path = paths[Math.floor(at * paths.length / QUERIES)]!;
    const name = findDefinitions(path, rereadSource(root, path) ?? []).at(-1)?.name ?? path;
    return `Where do we handle ${wordsOf(name).join(" ")}?`;
  });
}

/** `dci benchmark`: times a full indexing of this project, and queries against the stored index. */
export async function benchmark(
  { project, state, exclusions }: Workspace,
  { json = false },
): Promise<void> {
  assertAllowed(project);
  const { root } = project;
  const isEnabled = readConfig(project) !== undefined;
  const store = await Store.open(state, root);
  try {
    store.remove();
    const loadIndex = () => refresh(root, { store, exclusions: exclusions() });
    const [index, coldMs] = timed(loadIndex);
    if (index.documents.length === 0) throw new RangeError(`${root} has no files to index.`);
    const times = samplePrompts(index)
      .map((prompt) => timed(() => search(prompt, { loadIndex, budget: BUDGET.max }))[1]);
    const figures = {
      files: index.documents.length,
      index_bytes: store.bytes(),
      cold_ms: Math.round(coldMs),
      warm_p50_ms: Math.round(quantile(times, 0.5)),
      warm_p95_ms: Math.round(quantile(times, 0.95)),
    };
    if (json) return printJson(figures);
    print(table([
      ["Index", `${describeIndex(index)} (${Math.ceil(figures.index_bytes / 1024)} KiB)`],
      ["Cold indexing", `${figures.cold_ms} ms`],
      [
        "Warm query",
        `p50 ${figures.warm_p50_ms} ms, p95 ${figures.warm_p95_ms} ms over ${QUERIES} queries`,
      ],
    ]));
    print("", "These ran in one process. `downshift dci status` has the latency of real prompts.");
  } finally {
    if (!isEnabled) store.remove();
  }
}
