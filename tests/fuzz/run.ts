// Usage: deno run -A tests/fuzz/run.ts INPUTS SEED
// Prints what it ran as JSON. A parser may refuse an input, but only with one of our own errors.
import { offerModels } from "../support/hooks.ts";
import { Random } from "../support/random.ts";
import { Scratch } from "../support/scratch.ts";
import { mutate } from "./mutate.ts";
import { fuzzTargets } from "./targets.ts";

const REFUSALS = ["HookError", "UnusableFile"];

const [inputs, seed] = Deno.args.map(Number);
const random = new Random(seed);
using scratch = new Scratch();
offerModels(scratch);
const targets = Object.entries(await fuzzTargets(scratch));
const crashes = {};
let refused = 0;

for (const [, [good, parse]] of targets) await parse(good);
for (let count = 0; count < inputs; count++) {
  const [name, [good, parse]] = targets[count % targets.length];
  const input = mutate(good, random);
  try {
    await parse(input);
  } catch (error) {
    if (REFUSALS.includes(error.name)) refused++;
    else crashes[`${name}: ${error.stack.split("\n", 2).join("")}`] ??= input.slice(0, 600);
  }
}
console.log(JSON.stringify({ inputs, refused, crashes }, null, 2));
