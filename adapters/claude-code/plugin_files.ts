import type { InstallContext, OwnedFile } from "../../src/harness/installer.ts";
import { digest, numbered, ownPath } from "../../src/harness/own_path.ts";
import { embeddedBundle } from "../../src/system/embedded_bundle.ts";
import { VERSION } from "../../src/system/version.ts";
import { configFolder } from "./folders.ts";
import readme from "./plugin/README.md" with { type: "text" };
import costReducer from "./plugin/commands/cost-reducer.md" with { type: "text" };
import audit from "./plugin/commands/downshift-audit.md" with { type: "text" };
import setup from "./plugin/commands/downshift-setup.md" with { type: "text" };
import status from "./plugin/commands/status.md" with { type: "text" };
import worker from "./plugin/examples/mechanical-worker.md" with { type: "text" };

const MANIFEST = {
  name: "downshift",
  version: VERSION,
  description: "Moves each subagent to the cheapest model and effort that will do its task well",
  author: { name: "The Downshift authors" },
  license: "MIT",
};

const MANIFEST_FILE = ".claude-plugin/plugin.json";
const MODULE_FILE = "hooks/register.js";

/** The digests of the files that 0.1.0 wrote, since its receipts hold none. */
const RELEASED: Record<string, string> = {
  "README.md": "f77f49cd197c6e3c2eb0e7faf06e1bb0",
  "commands/status.md": "32da65de970e4fd311c9bf1d603589ef",
  "examples/mechanical-worker.md": "d9101e8417f4e9e189683dae1fd83294",
  "skills/cost-reducer/SKILL.md": "b2ea15ad89a2193af9e868b8847ae446",
  "skills/downshift-audit/SKILL.md": "d81df24af9bd7a95c49dc1ea914c33b0",
  "skills/downshift-setup/SKILL.md": "c2b6ad1df0afc8834f28d587c4b284df",
};

/** Lays out a JSON file of the plugin. */
export const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Recognises our module or manifest, of any release. */
function isMarked(text: string): boolean {
  return text.startsWith("const DOWNSHIFT_EXECUTABLE = ") ||
    (text.includes(MANIFEST.description) && text.includes(MANIFEST.author.name));
}

/** A plugin under `skills/` loads without a marketplace or an entry in the settings. */
function inPluginFolder(files: Record<string, string>, context: InstallContext): OwnedFile[] {
  const root = ownPath(context, {
    paths: numbered(`${configFolder(context.env, context.home)}/skills/downshift`),
    marks: [`/${MANIFEST_FILE}`, `/${MODULE_FILE}`],
    isOurs: isMarked,
  });
  return Object.entries(files).map(([name, content]) => ({
    kind: "owned",
    path: `${root}/${name}`,
    content,
    root,
    isOurs: (text) => name in RELEASED ? digest(text) === RELEASED[name] : isMarked(text),
  }));
}

/** Gives the plugin's files by name. With no executable, it looks for one wherever it is loaded. */
export function pluginContents(path = ""): Record<string, string> {
  const bundle = embeddedBundle("downshift:embed:adapters/claude-code/plugin/register.ts");
  const executable = JSON.stringify(path);
  return {
    [MANIFEST_FILE]: asJson(MANIFEST),
    "hooks/hooks.json": asJson({ modules: ["./register.js"] }),
    [MODULE_FILE]: `const DOWNSHIFT_EXECUTABLE = ${executable};\n\n${bundle}`,
    "README.md": readme,
    // These are commands, since other agents load every SKILL.md under Claude Code's `skills/`.
    "commands/status.md": status,
    "commands/cost-reducer.md": costReducer,
    "commands/downshift-audit.md": audit,
    "commands/downshift-setup.md": setup,
    // Under `agents/` it would be listed in every request.
    "examples/mechanical-worker.md": worker,
  };
}

/** Lists the plugin's files. */
export function pluginFiles(context: InstallContext): OwnedFile[] {
  return inPluginFolder(pluginContents(context.executable), context);
}

/** Lists the skills that 0.1.0 wrote. */
export function retiredPluginFiles(context: InstallContext): OwnedFile[] {
  const names = Object.keys(RELEASED).filter((name) => name.startsWith("skills/"));
  return inPluginFolder(Object.fromEntries(names.map((name) => [name, ""])), context);
}
