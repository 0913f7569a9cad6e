import { COMMANDS } from "../commands.ts";

/** What may be typed after one command's name. */
export interface CommandGrammar {
  name: string;
  summary: string;
  /** Its subcommands, or the names that it takes. */
  words: readonly string[];
  /** Whether it takes any number of those words, and not just one. */
  repeats?: boolean;
  flags: { name: string; takesValue: boolean }[];
}

/** Reads the grammar of the whole CLI from the command table. */
export async function loadGrammar(): Promise<CommandGrammar[]> {
  const commands = await Promise.all(COMMANDS.map(async ({ name, summary, load }) => {
    const { command } = await load();
    const flags = Object.entries({ ...command.flags, help: { type: "boolean" } })
      .map(([name, { type }]) => ({ name, takesValue: type === "string" }));
    return {
      name,
      summary,
      words: command.subcommands ?? [],
      repeats: command.mostArgs === Infinity,
      flags,
    };
  }));
  const words = COMMANDS.map(({ name }) => name);
  return [...commands, { name: "help", summary: "Explain a command", words, flags: [] }];
}

/** Spells a command's flags as they are typed. */
export function flagWords({ flags }: CommandGrammar): string[] {
  return flags.map(({ name }) => `--${name}`);
}
