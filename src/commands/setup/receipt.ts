import { join } from "node:path";
import * as z from "zod/mini";
import { look, readExactly } from "../../system/disk.ts";
import { tryParseJson } from "../../system/json.ts";

const receiptSchema = z.object({
  /** The version that wrote it. 0.1.0 recorded none. */
  version: z._default(z.string(), "0.1.0"),
  executable: z.string(),
  plugin: z.boolean(),
  statusLine: z.boolean(),
  compaction: z.boolean(),
  codeSearch: z.boolean(),
  /** What `--compact-at` wrote, and the user's value that it lowered. */
  window: z.optional(z.object({ tokens: z.number(), replaced: z.optional(z.string()) })),
  /** The files that are ours alone. */
  owned: z._default(z.array(z.string()), []),
  /** The digest of each such file and each backup, as written. 0.1.0 recorded none. */
  digests: z.optional(z.record(z.string(), z.string())),
  /** The files and folders that were not there before. */
  made: z.array(z.string()),
});

/**
 * What `setup` did for one harness. It lies in the harness's folder, since a hook can write the
 * state directory and must have no say in what `--undo` deletes.
 */
export type Receipt = z.infer<typeof receiptSchema>;

/** Gives the path of the receipt, from a harness's folders. */
export function receiptPath([folder = "."]: string[]): string {
  return join(folder, ".downshift-setup");
}

/** Reads a receipt. A damaged one counts as none: `setup` then works from the settings alone. */
export function readReceipt(path: string): Receipt | undefined {
  if (!look(path)?.isFile) return undefined;
  try {
    return receiptSchema.parse(tryParseJson(readExactly(path) ?? ""));
  } catch {
    return undefined;
  }
}
