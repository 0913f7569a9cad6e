import type { Account, Harness } from "../src/harness/harness.ts";
import type { HistoryFormat } from "../src/harness/history.ts";
import { harness as antigravity } from "./antigravity/mod.ts";
import { harness as claudeCode } from "./claude-code/mod.ts";
import { harness as codex } from "./codex/mod.ts";
import { harness as copilot } from "./copilot/mod.ts";
import { harness as cursor } from "./cursor/mod.ts";
import { harness as grok } from "./grok/mod.ts";
import { harness as kilo } from "./kilo/mod.ts";
import { harness as kiroCrew } from "./kirocrew/mod.ts";
import { harness as openCode } from "./opencode/mod.ts";

/** Every harness, in the order in which they are listed. */
export const HARNESSES: Harness[] = [
  claudeCode,
  codex,
  openCode,
  kilo,
  copilot,
  cursor,
  antigravity,
  kiroCrew,
  grok,
];

/** Finds a harness by its name. Throws a `RangeError` for an unknown one. */
export function harnessNamed(name: string): Harness {
  const harness = HARNESSES.find(({ capabilities }) => capabilities.harness === name);
  if (!harness) throw new RangeError(`There is no harness named "${name}"`);
  return harness;
}

/** Loads what each harness knows of a user's account, by the harness's name. */
export async function loadAccounts(): Promise<Map<string, Account>> {
  return new Map(
    await Promise.all(
      HARNESSES.map(async ({ capabilities, account }) =>
        [capabilities.harness, (await account?.())?.account ?? {}] as const
      ),
    ),
  );
}

/** Loads the readers of the harnesses that keep a history, by the harness's name. */
export async function loadHistoryFormats(): Promise<Map<string, HistoryFormat>> {
  const formats = new Map<string, HistoryFormat>();
  for (const { capabilities, history } of HARNESSES) {
    if (history) formats.set(capabilities.harness, (await history()).history);
  }
  return formats;
}
