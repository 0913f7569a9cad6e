import { ALIASES, aliasOf } from "./aliases.ts";

const PARAMETER_RULE = /^\s*(?:Agent|Task)\(\s*(model|effort)\s*:(.*)\)\s*$/;

/**
 * Lists the models that deny or ask rules such as `Agent(model:haiku)` name. A rule on the effort,
 * or one that names no family, could match any rewrite, so it names them all.
 */
export function ruledModels(rules: string[]): string[] {
  return rules.flatMap((rule) => {
    const [, parameter, pattern = ""] = (rule.includes(":") && PARAMETER_RULE.exec(rule)) || [];
    if (!parameter) return [];
    return (parameter === "model" && aliasOf(pattern)) || ALIASES;
  });
}
