import { join } from "node:path";
import { isCode } from "../../../src/search/file_kind.ts";
import { BUDGET } from "../../../src/search/project.ts";
import { parseQuery } from "../../../src/search/query.ts";
import { rank, TOP } from "../../../src/search/rank.ts";
import { refresh } from "../../../src/search/refresh.ts";
import { search } from "../../../src/search/search.ts";
import { Store } from "../../../src/search/store.ts";
import { State } from "../../../src/store/state.ts";
import { checkOut } from "./history.ts";
import { countWords, rankByBm25 } from "./plain_bm25.ts";

/** Yields each case with the product's own index of its parent, kept up to date in a scratch folder. */
export async function* withIndexes(repository, { cases, folder }) {
  const state = new State({ directory: join(folder, "state"), moved: {} });
  for (const item of cases) {
    const root = checkOut(repository, { commit: item.parent, folder });
    yield { ...item, index: refresh(root, { store: await Store.open(state, root) }) };
  }
}

/** Runs the search on a prompt, as the hook would. */
export function ask(index, prompt) {
  return search(prompt, { loadIndex: () => index, budget: BUDGET.max });
}

/** Makes the function that gives each method's top five for a prompt. All rank the same files. */
export function rankings() {
  const counted = new Map();
  return (index, prompt) => {
    const files = index.documents.map(({ path, stamp }) => {
      if (counted.get(path)?.stamp !== stamp) {
        counted.set(path, {
          path,
          stamp,
          ...countWords(Deno.readTextFileSync(join(index.root, path))),
        });
      }
      return counted.get(path);
    });
    return {
      search: rank(index.documents, parseQuery(prompt)).map(({ path }) => path),
      bm25: rankByBm25(files, prompt).slice(0, TOP),
      bm25OfCode: rankByBm25(files.filter(({ path }) => isCode(path)), prompt).slice(0, TOP),
      block: ask(index, prompt).block?.paths,
    };
  };
}
