// Usage: deno task install [--prefix DIR]
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { processEnvironment as env } from "../system/environment.ts";
import { defaultPrefix } from "../system/programs.ts";
import { installCopy, linkIntoBin, pathAdvice } from "./installed_copy.ts";
import { ROOT } from "./run.ts";

const { values } = parseArgs({ args: Deno.args, options: { prefix: { type: "string" } } });
const prefix = resolve(env("INIT_CWD") ?? ".", values.prefix ?? defaultPrefix(env));
const folder = linkIntoBin(installCopy(join(ROOT, "dist", "app"), prefix), prefix);

console.log(`Installed downshift in ${folder}`);
const advice = pathAdvice(folder);
if (advice) console.log(advice);
console.log(
  "Next: `downshift replay` shows what it would have done, and `downshift setup` turns it on.",
);
