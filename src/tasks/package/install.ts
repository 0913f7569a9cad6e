// Run by the npm package once the user has agreed to `setup`: makes the copy that the hooks will name.
import { join } from "node:path";
import { processEnvironment as env } from "../../system/environment.ts";
import { defaultPrefix } from "../../system/programs.ts";
import { installCopy, linkIntoBin, pathAdvice } from "../installed_copy.ts";

try {
  const prefix = defaultPrefix(env);
  const launcher = installCopy(join(import.meta.dirname!, "app"), prefix);
  if (!Deno.args.includes("--no-link")) {
    const advice = pathAdvice(linkIntoBin(launcher, prefix, { replace: false }));
    if (advice) console.log(`${advice}\n`);
  }
} catch (error) {
  console.error(`downshift: ${(error as Error).message}`);
  Deno.exit(1);
}
