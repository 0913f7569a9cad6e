import type { Facts } from "../../src/route/spawn.ts";
import { homeDirectory } from "../../src/state/environment.ts";
import type { Outside } from "../adapter.ts";
import { frontmatterOf } from "../shared/frontmatter.ts";
import { fieldOf } from "../shared/frontmatter_field.ts";
import { namedModel } from "../shared/named_model.ts";

/** Reads the file that defines a custom agent. The project's wins over the user's. */
export function readAgentFile(
  name: string,
  { outside, cwd }: { outside: Outside; cwd?: string },
): string | undefined {
  // The name comes from the model, so it may lead to no other folder.
  if (!/^\w[\w.-]*$/.test(name)) return undefined;
  for (const root of [cwd, homeDirectory(outside.env)].filter(Boolean)) {
    for (const folder of [".cursor", ".claude"]) {
      const text = outside.text(`${root}/${folder}/agents/${name}.md`);
      if (text !== undefined) return text;
    }
  }
  return undefined;
}

/** Gives the model that an agent's file pins, if it pins one. */
export async function pinnedModel(agentFile: string): Promise<Facts["model"]> {
  const model = namedModel(await fieldOf(frontmatterOf(agentFile), "model"));
  return model && { id: model.id, origin: "pinned" };
}
