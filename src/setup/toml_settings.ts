import { parse, TomlError } from "smol-toml";
import type { SharedTomlFile } from "../../adapters/installer.ts";
import { UnusableFile } from "../state/open_file.ts";
import type { Change, Edit } from "./edit.ts";
import { lineEnding } from "./json_text.ts";

const START = "# >>> downshift: `downshift setup --undo` removes this block";
const END = "# <<< downshift";
const BLOCK = /(\r?\n)?^# >>> downshift.*\r?\n([^]*?)^# <<< downshift.*(\r?\n)?/m;

function check(text: string, { path, problem }: { path: string; problem: string }): void {
  try {
    parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold keys.
    const cause = error.message.split("\n")[0]!.replace("Invalid TOML document: ", "");
    throw new UnusableFile(path, `${problem} at line ${error.line}: ${cause}`);
  }
}

const linesOf = (block = "") => block.split(/\r?\n/).filter((line) => line.trim() !== "");
const asChanges = (kind: Change["kind"], block?: string) =>
  linesOf(block).map((text) => ({ kind, text }));

/** Puts our block into a TOML settings file, or brings it up to date where it stands. */
export function installToml(text: string, { path, block }: SharedTomlFile): Edit {
  check(text, { path, problem: "is not valid TOML" });
  const [found, lead = "", current] = BLOCK.exec(text) ?? [];
  if (linesOf(current).join("\n") === linesOf(block).join("\n")) return { text, changes: [] };
  const eol = lineEnding(text);
  const marked = [START, ...block.trim().split("\n"), END, ""].join(eol);
  const edited = found
    ? text.replace(BLOCK, () => lead + marked)
    : text + (text === "" ? "" : eol) + marked;
  check(edited, { path, problem: "has settings of its own that would clash with ours" });
  return { text: edited, changes: [...asChanges("remove", current), ...asChanges("add", block)] };
}

/** Takes our block out of a TOML settings file. */
export function uninstallToml(text: string, { path }: SharedTomlFile): Edit {
  check(text, { path, problem: "is not valid TOML" });
  const found = BLOCK.exec(text);
  if (!found) return { text, changes: [] };
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  const gap = after !== "" && !before.endsWith("\n") ? found[1] ?? "" : "";
  return { text: before + gap + after, changes: asChanges("remove", found[2]) };
}
