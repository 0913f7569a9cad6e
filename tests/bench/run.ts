// Usage: deno task bench [SUITE...] [--quick]
// Each file in suites/ exports `title` and `run({ quick })`. With --quick, inputs are a tenth the size.
import { cpus } from "node:os";

const folder = new URL("suites/", import.meta.url);
const suites = Array.from(Deno.readDirSync(folder), ({ name }) => name.replace(/\.ts$/, ""))
  .sort((a, b) => Number(b === "hooks") - Number(a === "hooks") || a.localeCompare(b));
const named = Deno.args.filter((arg) => arg !== "--quick");
const unknown = named.find((name) => !suites.includes(name));
if (unknown) {
  throw new Error(`There is no suite "${unknown}". The suites are: ${suites.join(", ")}`);
}

console.log(
  `Deno ${Deno.version.deno}, ${Deno.build.target}, ${cpus().length} × ${cpus()[0].model}`,
);
for (const name of named.length > 0 ? named : suites) {
  const { title, run } = await import(new URL(`${name}.ts`, folder).href);
  console.log(`\n== ${name}: ${title}\n`);
  await run({ quick: Deno.args.includes("--quick") });
}
