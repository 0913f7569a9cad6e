import { Titles } from "../../ledger/titles.ts";
import type { Grants } from "../../system/seal.ts";
import type { Access, Invocation } from "./command.ts";

/** Lets a command read the harnesses' transcripts too, to look up the titles of tasks. */
export function withTitles<Call extends Pick<Invocation, "env">>(
  { state, reads, paths }: Pick<Access, "state" | "reads"> & {
    paths?(call: Call): Partial<Grants>;
  },
) {
  return {
    state,
    reads: [reads, "your history, for titles"].filter(Boolean).join("; "),
    writes: "SQLite's lock files beside OpenCode's database",
    paths: async (call: Call) => ({
      read: [...paths?.(call).read ?? [], ...(await Titles.load(call.env)).folders],
    }),
  };
}
