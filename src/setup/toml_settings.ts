import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import type { SharedTomlFile } from "../../adapters/installer.ts";
import { UnusableFile } from "../state/open_file.ts";
import type { Edit } from "./edit.ts";

const START = "# >>> downshift: `downshift setup --undo` removes this block";
const END = "# <<< downshift";

function check(text: string, path: string): void {
  try {
    parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold keys.
    const cause = error.message.split("\n")[0]!.replace("Invalid TOML document: ", "");
    throw new UnusableFile(path, `is not valid TOML at line ${error.line}: ${cause}`);
  }
}

/**
 * Takes our table out of a TOML settings file, line by line: a harness that saves its settings may
 * drop our markers, or put its own tables between them. A table that the user has changed is theirs.
 */
export function uninstallToml(text: string, { path, table }: SharedTomlFile): Edit {
  const lines = text.split(/(?<=\n)/);
  const bare = lines.map((line) => line.trim());
  const first = bare.indexOf(table[0]!);
  if (first < 0) return { text, changes: [] };
  check(text, path);
  const next = bare.findIndex((line, n) => n > first && line.startsWith("["));
  const own = [...bare.keys()].slice(first, next < 0 ? undefined : next)
    .filter((n) => /^[^#]/.test(bare[n]!));
  if (!isDeepStrictEqual(own.map((n) => bare[n]).sort(), table.toSorted())) {
    return { text, changes: [{ kind: "keep", text: `${table[0]} is edited, so it stays` }] };
  }
  const start = bare.indexOf(START);
  const gone = [...own, start, bare.indexOf(END), bare[start - 1] === "" ? start - 1 : -1];
  return {
    text: lines.filter((_, n) => !gone.includes(n)).join(""),
    changes: table.map((text) => ({ kind: "remove", text })),
  };
}
