import { parse as parseJsonc, type ParseError } from "jsonc-parser";
import * as z from "zod/mini";
import type { Facts, Origin } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import type { Environment } from "../../src/system/environment.ts";
import { withAncestors } from "../../src/system/path.ts";
import { type AgentFile, agentFilesAt, runSearch } from "../shared/agent_files.ts";
import { inAncestors, namesAt } from "../shared/agent_names.ts";
import { isCustomAgent, namedModel } from "../shared/calls.ts";
import { firstPin, readDefinitions } from "../shared/frontmatter.ts";
import type { CallerModel } from "./caller_model.ts";
import { capabilities, copilotHome } from "./capabilities.ts";
import type { TaskCall } from "./task_call.ts";

function settingsSchema() {
  const text = z.nullish(z.string());
  const agents = z.record(z.string(), z.object({ model: text, effortLevel: text }));
  return z.object({
    model: text,
    disableAllHooks: z.nullish(z.boolean()),
    subagents: z.nullish(z.object({ agents: z.nullish(agents) })),
  });
}

/** The settings that bear on a spawn. */
export type Settings = z.infer<ReturnType<typeof settingsSchema>>;

/** Parses one of Copilot's settings files, or gives undefined if it is malformed. */
export function parseSettings(text: string): Settings | undefined {
  // Most files hold none of these, and are then not parsed at all.
  if (!/"(model|subagents|disableAllHooks)"/.test(text)) return {};
  const errors: ParseError[] = [];
  const json = parseJsonc(text.trimStart(), errors, { allowTrailingComma: true });
  return errors.length > 0 ? undefined : settingsSchema().safeParse(json).data;
}

/** What the built-in agents choose for themselves. `rubber-duck` picks another maker's model. */
const BUILT_IN_CHOICES: Record<string, { model: string; effort?: string }> = {
  "explore": { model: "gpt-5.6-luna", effort: "low" },
  "task": { model: "gpt-5.6-luna" },
  "research": { model: "claude-sonnet-5" },
  "rubber-duck": { model: "complementary" },
};

/** The files around one call, strongest first. */
export interface SpawnFiles {
  settings: string[];
  agents: AgentFile[];
}

/** Loads the settings, and the agent files if the call names a custom agent. */
export function gatherSpawnFiles(
  call: TaskCall,
  { outside, cwd }: { outside: Outside; cwd?: string },
): SpawnFiles {
  const home = copilotHome(outside.env);
  const projects = cwd ? withAncestors(cwd, Infinity) : [];
  const settings = projects.flatMap((project) => {
    const folder = `${project}/.github/copilot`;
    const names = outside.list(folder).map(({ name }) => name);
    return ["settings.local.json", "settings.json"].filter((name) => names.includes(name))
      .map((name) => `${folder}/${name}`);
  });
  const agentFolders = isCustomAgent(call.agent_type, capabilities)
    ? [home, ...projects.flatMap((project) => [`${project}/.github`, `${project}/.claude`])]
    : [];
  return {
    settings: [...settings, `${home}/settings.json`].flatMap((path) => outside.text(path) ?? []),
    agents: agentFolders.flatMap((folder) =>
      runSearch(agentFilesAt(`${folder}/agents`, call.agent_type ?? ""), outside)
    ),
  };
}

/** Lists the custom agents of a folder and of the user. */
export function agentNames(outside: Outside, cwd: string): Promise<string[]> {
  const folders = inAncestors(cwd, [".github/agents", ".claude/agents"]);
  return namesAt([...folders, `${copilotHome(outside.env)}/agents`], outside);
}

function firstChoice(choices: Partial<Record<Origin, string | null>>) {
  const [origin, value] = Object.entries(choices).find(([, value]) => value) ?? [];
  return value ? { value, origin: origin as Origin } : undefined;
}

/** Who calls, and the files that tell what its child would get. */
export interface Surroundings extends SpawnFiles {
  env: Environment;
  /** Absent until Copilot has written the session's events. */
  caller?: CallerModel;
}

/** Works out what a child would get if nothing were changed. */
export async function spawnFacts(call: TaskCall, around: Surroundings): Promise<Facts> {
  const { env, caller } = around;
  const type = call.agent_type ?? "";
  const settings = around.settings.map(parseSettings);
  const preferences = settings.map((file) => file?.subagents?.agents?.[type]);
  const dialect = { lenient: false, namedByFile: true };
  const { found: definitions, unreadable } = await readDefinitions(type, {
    files: around.agents,
    ...dialect,
  });
  const builtIn = Object.hasOwn(BUILT_IN_CHOICES, type) ? BUILT_IN_CHOICES[type] : undefined;
  // Another provider has none of GitHub's models, so a built-in agent falls back on the caller's.
  const fallsBack = builtIn && caller?.isOwnProvider;
  const models = [...preferences, ...definitions, fallsBack ? undefined : builtIn];
  const pinnedModel = firstPin(models.map((source) => source?.model));
  const pinnedEffort = firstPin([
    ...preferences.map((preference) => preference?.effortLevel),
    ...definitions.map((fields) => fields["reasoning-effort"] ?? fields.reasoningEffort),
  ]);

  const inherited = caller?.model ?? env("COPILOT_MODEL") ??
    settings.find((file) => file?.model)?.model;
  const model = firstChoice({
    // An agent's own model stands even if the call names one: neither is ours to change.
    pinned: pinnedModel && (call.model || pinnedModel),
    call: namedModel(call.model)?.id,
    [caller && !fallsBack ? "inherited" : "guess"]: inherited,
  });
  const pins = new Set(models.flatMap((source) => source ? [source.model] : []));
  const effort = firstChoice({
    call: call.reasoning_effort,
    pinned: pinnedEffort,
    inherited: builtIn?.effort ?? caller?.effort,
  });
  return {
    model: model && { id: model.value, origin: model.origin },
    // Where the sources differ, the one in force may be another.
    underPin: call.model ? "call" : pins.size > 1 ? "guess" : "inherited",
    effort: effort && { level: effort.value, origin: effort.origin },
    unknownAgent: isCustomAgent(type, capabilities) && definitions.length === 0,
    incomplete: settings.includes(undefined),
    unreadable,
  };
}
