import type { Capabilities } from "../../src/harness/wire.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";

/** What Codex allows. */
export const capabilities: Capabilities = {
  harness: "codex",
  title: "Codex",
  abilities: { model: "rewrite", effort: true },
  observes: { end: true, tokens: true },
  testedVersion: "0.177.4",
  defaultAgent: "default",
  builtInAgents: ["default", "explorer", "worker"],
  frontierModel: "gpt-6.3-astra",
  homeVariable: "CODEX_HOME",
  variables: ["CODEX_HOME", "PROGRAMDATA"],
  gathers: [
    "the rollouts of the calling thread and its children",
    "config.toml, hooks.json and agents/**/*.toml in $CODEX_HOME, /etc/codex and the project's .codex",
    "managed_config.toml, requirements.toml, each profile and the cached workspace settings",
    "the manifest and hooks of each enabled plugin",
    "the role files and the model catalog that those name",
    "$CODEX_HOME/models_cache.json",
  ],
};

/** Finds the folder that holds Codex's settings, model cache and rollouts. */
export function codexHome(env: Environment, home = homeDirectory(env)): string {
  return env("CODEX_HOME") ?? `${home}/.codex`;
}
