// Usage: deno task sync-prices [--from FILE] [--catalog FILE]
// Rewrites the catalog, and prints a summary in Markdown for the pull request.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { syncPrices } from "./price_list.ts";
import { ROOT, run } from "./run.ts";

const LIST_URL = "https://models.dev/api.json";

const { values } = parseArgs({
  args: Deno.args,
  options: {
    from: { type: "string" },
    catalog: { type: "string", default: join(ROOT, "catalog", "models.json") },
  },
});

async function download(): Promise<string> {
  const response = await fetch(LIST_URL, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`${LIST_URL} answered ${response.status}`);
  return await response.text();
}

const { catalog, changes, rejected, unlisted, newInversions } = syncPrices(
  JSON.parse(Deno.readTextFileSync(values.catalog)),
  {
    text: values.from ? Deno.readTextFileSync(values.from) : await download(),
    source: values.from ?? LIST_URL,
    today: new Date().toISOString().slice(0, 10),
  },
);
if (changes.length > 0) {
  Deno.writeTextFileSync(values.catalog, JSON.stringify(catalog, null, 2));
  await run(Deno.execPath(), ["fmt", "--quiet", values.catalog]);
}

const sections = {
  "Changes": changes,
  "Rejected, and left as they were": rejected,
  "Without a published price": unlisted,
  "New tier inversions": newInversions,
};
for (const [heading, lines] of Object.entries(sections)) {
  console.log(
    `## ${heading}\n\n${
      lines.map((line) => `- \`${line.replaceAll("`", "'")}\``).join("\n") || "None."
    }\n`,
  );
}
