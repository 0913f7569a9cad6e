// Usage: deno run -A src/tasks/harness_table.ts
import { join } from "node:path";
import { HARNESSES } from "../../adapters/mod.ts";
import type { Capabilities } from "../harness/wire.ts";
import { ROOT } from "./run.ts";

/** The page that holds the tables. */
export const HARNESS_PAGE: string = join(ROOT, "docs", "harnesses.md");

const TABLES = /(<!-- generated: .*? -->\n)[^]*(<!-- end of generated -->)/;
const MODEL_CHANGES = {
  rewrite: "rewritten",
  block: "blocked once, then retried",
};

const yesOrNo = (flag: boolean) => flag ? "yes" : "no";

function cells(
  { harness, title, abilities, observes }: Capabilities,
): Record<string, string> {
  return {
    "Harness": title,
    "Name": `\`${harness}\``,
    "Model": MODEL_CHANGES[abilities.model],
    "Effort": abilities.effort ? "rewritten" : "unchanged",
    "Sees the end": yesOrNo(observes.end),
    "Sees tokens": yesOrNo(observes.tokens),
  };
}

/** Pads the columns as `deno fmt` does. */
function markdownTable(records: Record<string, string>[]): string {
  const header = Object.keys(records[0] ?? {});
  const body = records.map((record) => Object.values(record));
  const widths = header.map((title, at) =>
    Math.max(title.length, ...body.map((row) => row[at]!.length))
  );
  return [header, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at]!)).join(" | ")} |`)
    .join("\n");
}

/** Gives a page with its tables brought up to date with what the adapters declare. */
export function withHarnessTables(
  page: string,
  harnesses: Capabilities[] = HARNESSES.map(({ capabilities }) => capabilities),
): string {
  if (!TABLES.test(page)) throw new SyntaxError("The page has lost its `generated` markers");
  const tested = harnesses.flatMap((each) =>
    each.testedVersion ? { ...cells(each), "Tested with version": each.testedVersion } : []
  );
  const documented = harnesses.filter(({ testedVersion }) => !testedVersion).map(cells);
  const tables = [
    "## Tested with the real binary",
    markdownTable(tested),
    "## From documentation",
    markdownTable(documented),
  ].join("\n\n");
  return page.replace(TABLES, (_, start, end) => `${start}\n${tables}\n\n${end}`);
}

if (import.meta.main) {
  Deno.writeTextFileSync(HARNESS_PAGE, withHarnessTables(Deno.readTextFileSync(HARNESS_PAGE)));
}
