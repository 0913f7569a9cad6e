import type { Family } from "./catalog.ts";
import { type ModelId, parseModelId } from "./model_id.ts";

/** No gateway's name is longer, and the cap bounds the search. */
const MOST_WORDS = 16;

/** A model id less a gateway's words, with its family spelled as the catalog has it. */
export interface GatewayId extends ModelId {
  /** The words that the gateway added, or "" if it only changed their order. */
  gateway: string;
}

const sorted = (name: string) => name.split("-").sort().join("-");

/**
 * Finds a known family in an id such as `databricks-claude-haiku-4-5` or `opus_4_8_claude`. An unknown
 * word after the family mostly means another model, as in `gpt-5-nano`, and so hides it.
 */
export function parseGatewayId(id: string, families: Family[]): GatewayId | undefined {
  const { provider } = parseModelId(id);
  const words = id.slice(id.lastIndexOf("/") + 1).toLowerCase().replace("[1m]", "")
    .split(/[^a-z0-9]+/).filter(Boolean);
  if (words.length > MOST_WORDS) return undefined;

  function within(start: number, end: number): GatewayId | undefined {
    const parsed = parseModelId(words.slice(start, end).join("-"));
    const family = families.find(({ name, alias }) =>
      sorted(name) === sorted(parsed.family) || alias === parsed.family
    );
    // One word alone, as in `magnum-opus`, is too little to go by.
    if (!family || (parsed.version.length === 0 && !parsed.family.includes("-"))) return undefined;
    // A family with an alias has no variants, so a word after it is the gateway's.
    if (end < words.length && !family.alias) return undefined;
    const gateway = [...words.slice(0, start), ...words.slice(end)].join("-");
    const name = family.alias ? [family.name, ...parsed.version].join("-") : parsed.name;
    return { ...parsed, provider, name, family: family.name, gateway };
  }

  const known = families.flatMap(({ name }) => name.split("-"));
  return [
    ...words.map((word, start) => known.includes(word) ? within(start, words.length) : undefined),
    ...words.map((_, dropped) => within(0, words.length - dropped)),
  ].find(Boolean);
}
