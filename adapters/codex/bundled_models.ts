import { compareVersions, parseModelId } from "../../src/core/catalog/model_id.ts";
import { capabilities } from "./capabilities.ts";
import type { LiveModel } from "./live_models.ts";

/**
 * The models built into the tested Codex, each with its default effort. With an API key it fetches
 * no catalog and goes by these. A harness test compares them with the real binary's.
 */
const DEFAULT_EFFORTS = {
  "gpt-6.3-astra": "low",
  "gpt-6.2-sol": "low",
  "gpt-6.2-astra": "low",
  "gpt-6-astra": "low",
  "gpt-6.1-sol": "low",
  "gpt-6.1-terra": "low",
  "gpt-6-sol": "medium",
  "gpt-6-luna": "medium",
  "gpt-5.6-sol": "low",
  "gpt-5.6-terra": "medium",
  "gpt-5.6-luna": "medium",
  "gpt-5.5": "medium",
};

/** Tells whether a parent has the newer spawn tool, whose task a hook cannot read. */
export function hasNewerTool(model: string): boolean {
  return /^gpt-([6-9]|\d\d|5\.6-(sol|terra))/.test(model);
}

const historyFormatOf = (id: string) =>
  hasNewerTool(id) || id.startsWith("gpt-5.6") ? "3000" : "2911";

/**
 * Lists the models that a Codex of some version can be taken to have built in, the parent's among
 * them. One older than the tested version may lack any that is newer than its parent.
 */
export function bundledModels(parent: string, version?: string): LiveModel[] {
  const numbers = (text = "") => text.split(".").map((part) => parseInt(part));
  const isOlder = version &&
    compareVersions(numbers(version), numbers(capabilities.testedVersion)) < 0;
  const isKnown = (id: string) =>
    !isOlder || compareVersions(parseModelId(id).version, parseModelId(parent).version) <= 0;
  return Object.entries({ [parent]: undefined, ...DEFAULT_EFFORTS })
    .filter(([id]) => isKnown(id))
    .map(([id, defaultEffort]) => (
      { id, listed: true, defaultEffort, historyFormat: historyFormatOf(id) }
    ));
}
