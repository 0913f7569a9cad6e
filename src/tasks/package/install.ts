// Run by the npm package once the user has agreed to `setup`: makes the copy that the hooks will name.
import { dirname, join } from "node:path";
import { processEnvironment as env } from "../../system/environment.ts";
import { defaultPrefix } from "../../system/programs.ts";
import { installCopy, linkIntoBin, pathAdvice } from "../installed_copy.ts";

const causeOf = (error: unknown) => (error as Error).message;

/** The hooks do not need the link, so they are set up without it. */
function link(launcher: string, prefix: string): string | undefined {
  try {
    return pathAdvice(linkIntoBin(launcher, prefix, { replace: false }));
  } catch (error) {
    return `It could not be put on your PATH: ${causeOf(error)}`;
  }
}

try {
  const prefix = defaultPrefix(env);
  const launcher = installCopy(join(import.meta.dirname!, "app"), prefix);
  const advice = !Deno.args.includes("--no-link") && link(launcher, prefix);
  console.log(`Copied Downshift to ${dirname(launcher)}.${advice ? `\n${advice}` : ""}\n`);
} catch (error) {
  console.error(`downshift: ${causeOf(error)}`);
  Deno.exit(1);
}
