import { BUDGET, readConfig } from "../../search/project.ts";
import type { Hit } from "../../search/rank.ts";
import { ABSTENTIONS, search } from "../../search/search.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText, print, printJson } from "../../system/terminal/output.ts";
import { currentIndex, type Workspace } from "./switch.ts";

const MOST_TERMS_SHOWN = 6;

function matchedOn({ isNamed, matches }: Hit): string[] {
  const terms = matches.toSorted((a, b) => b.weight * b.rarity - a.weight * a.rarity)
    .slice(0, MOST_TERMS_SHOWN)
    .map(({ term, fields }) =>
      fields.includes("name")
        ? `${term} (file name)`
        : fields.includes("symbol")
        ? `${term} (symbol)`
        : term
    );
  return isNamed ? ["its path", ...terms] : terms;
}

/** `dci inspect`: shows the ranking for a prompt, and the block that it would get. */
export async function inspect(
  workspace: Workspace,
  { prompt, json = false, budget }: { prompt: string; json?: boolean; budget?: number },
): Promise<void> {
  const index = await currentIndex(workspace);
  const config = readConfig(workspace.project);
  const { hits, block, abstention } = search(prompt, {
    loadIndex: () => index,
    budget: budget ?? config?.budget ?? BUDGET.max,
    cwd: workspace.project.cwd,
  });
  if (json) {
    const files = hits.map((hit) => ({
      path: hit.path,
      score: hit.score,
      matched: matchedOn(hit),
    }));
    return printJson({ abstention, files, context: block?.text, bytes: block?.bytes });
  }
  const rows = hits.map((
    hit,
  ) => [hit.score.toFixed(1), plainText(hit.path), matchedOn(hit).join(", ")]);
  if (rows.length > 0) {
    print(table([["Score", "File", "Matched stems"], ...rows], { right: [0] }), "");
  }
  if (!block) return print(`Abstained (${abstention}): ${ABSTENTIONS[abstention]}.`);
  const note = config?.mode === "active" ? "" : ", after `downshift dci enable active`";
  print(`This prompt would get ${block.bytes} bytes of context${note}:`, "", block.text);
}
