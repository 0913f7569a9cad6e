import { VERSION } from "../../src/version.ts";
import { embeddedBundle } from "../shared/embedded_bundle.ts";
import type { OwnedFile } from "../installer.ts";
import status from "./plugin/commands/status.md" with { type: "text" };
import worker from "./plugin/examples/mechanical-worker.md" with { type: "text" };
import readme from "./plugin/README.md" with { type: "text" };
import costReducer from "./plugin/skills/cost-reducer/SKILL.md" with { type: "text" };
import audit from "./plugin/skills/downshift-audit/SKILL.md" with { type: "text" };
import setup from "./plugin/skills/downshift-setup/SKILL.md" with { type: "text" };

const MANIFEST = {
  name: "downshift",
  version: VERSION,
  description: "Moves each subagent to the cheapest model and effort that will do its task well",
  author: { name: "The Downshift authors" },
  license: "MIT",
};

const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Lists the plugin's files, for a folder and the executable that its module must start. */
export function pluginFiles(folder: string, executable: string): OwnedFile[] {
  const bundle = embeddedBundle("downshift:embed:adapters/claude-code/plugin/register.ts");
  return Object.entries({
    ".claude-plugin/plugin.json": asJson(MANIFEST),
    "hooks/hooks.json": asJson({ modules: ["./register.js"] }),
    "hooks/register.js": `const DOWNSHIFT_EXECUTABLE = ${JSON.stringify(executable)};\n\n${bundle}`,
    "README.md": readme,
    "commands/status.md": status,
    "skills/cost-reducer/SKILL.md": costReducer,
    "skills/downshift-audit/SKILL.md": audit,
    "skills/downshift-setup/SKILL.md": setup,
    // Under `agents/` it would be listed in every request.
    "examples/mechanical-worker.md": worker,
  }).map(([name, content]) => ({ kind: "owned", path: `${folder}/${name}`, content }));
}
