/** A model id taken apart, so that its many spellings compare equal. */
export interface ModelId {
  /** What stands before the last slash, or "" for the harness's own service. */
  provider: string;
  /** The id in lower case with dashes, less its provider, cloud prefix, date and `[1m]`. */
  name: string;
  /** The name without its version and mode words, such as `claude-opus`. */
  family: string;
  version: number[];
}

const MODE_WORDS = "thinking low medium high xhigh max fast latest preview default".split(" ");
const CLOUD_PREFIX = "anthropic.";

/** A date is written `20251001`, `2025-08-07`, `0709` or, after `preview`, `06-17`. */
function isDate(part: string, previous: string | undefined): boolean {
  return Number(part) > 0 && (part.length > 3 || previous === "preview");
}

/** Takes apart an id such as `us.anthropic.claude-haiku-4-5-20251001-v1:0` or `opus[1m]`. */
export function parseModelId(id: string): ModelId {
  const lower = id.trim().toLowerCase().replace("[1m]", "");
  const slash = lower.lastIndexOf("/");
  const cloud = lower.indexOf(CLOUD_PREFIX, slash);
  const parts = lower.slice(cloud < 0 ? slash + 1 : cloud + CLOUD_PREFIX.length).split(/[-.@]/);
  const stamp = parts.findIndex((part, index) =>
    isDate(part, parts[index - 1]) || (cloud >= 0 && part[0] === "v")
  );
  const kept = stamp < 0 ? parts : parts.slice(0, stamp);
  return {
    provider: lower.slice(0, Math.max(slash, 0)),
    name: kept.join("-"),
    family: kept.filter((part) => isNaN(Number(part)) && !MODE_WORDS.includes(part)).join("-"),
    version: kept.map(Number).filter((number) => !isNaN(number)),
  };
}

/** Orders versions from oldest to newest. */
export function compareVersions(a: number[], b: number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Lets through only what looks like a model id or an effort, so no other text reaches the log. */
export function loggableModelId(id: string): string {
  return /^\w[\w.:@/[\]-]{0,63}$/.test(id) && id.split("/").length <= 3 ? id : "invalid";
}
