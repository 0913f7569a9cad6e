import type { Locations } from "../state/locations.ts";
import type { Grants } from "./seal.ts";

/** Grants the state directory, and each file that one of our variables names. */
export function stateGrants({ directory, moved }: Locations): Grants {
  const log = moved["events.jsonl"];
  return {
    read: [directory, ...Object.values(moved).flatMap((path) => path ?? [])],
    write: log ? [directory, log] : [directory],
  };
}
