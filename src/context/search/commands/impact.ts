import { plainText } from "../../../terminal/plain_text.ts";
import { print, printJson } from "../../../terminal/print.ts";
import { table } from "../../../terminal/table.ts";
import { findUses } from "../uses.ts";
import { currentIndex, type Workspace } from "./workspace.ts";

const HEADINGS = { definition: "Definitions", call: "Callers", reference: "Other references" };
const MOST_ROWS = 50;

/** `dci impact`: lists where a symbol is defined, called and mentioned. */
export async function impact(
  workspace: Workspace,
  { symbol, json = false }: { symbol: string; json?: boolean },
): Promise<void> {
  const uses = findUses(await currentIndex(workspace), symbol);
  if (json) return printJson({ symbol, uses });
  if (uses.length === 0) {
    return print(`No indexed code has the name ${symbol}. Letter case counts.`);
  }
  const sections = Object.entries(HEADINGS).map(([kind, heading]) => {
    const rows = uses.filter((use) => use.kind === kind).map(({ path, line, within }) =>
      [`${path}:${line}`, within ? `in ${within}` : ""]
        .map(plainText)
    );
    return [
      `${heading} of ${symbol}: ${rows.length}`,
      table(rows.slice(0, MOST_ROWS), { indent: "  " }),
      rows.length > MOST_ROWS && `  and ${rows.length - MOST_ROWS} more, which --json lists`,
    ].filter(Boolean).join("\n");
  });
  print(sections.join("\n\n"));
}
