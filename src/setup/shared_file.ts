import type { SharedJsonFile, SharedTomlFile } from "../../adapters/installer.ts";
import type { Edit } from "./edit.ts";
import { installJson, uninstallJson } from "./json_settings.ts";
import { installToml, uninstallToml } from "./toml_settings.ts";

/** A settings file in which only some entries are ours. */
export type SharedFile = SharedJsonFile | SharedTomlFile;

const BOM = "\uFEFF";
const withoutBom = (text: string) => text.startsWith(BOM) ? text.slice(1) : text;

function keepingBom(text: string, edit: (body: string) => Edit): Edit {
  const edited = edit(withoutBom(text));
  return text.startsWith(BOM) ? { ...edited, text: BOM + edited.text } : edited;
}

/** Puts our entries into a file's text. `original` is the text from before the first setup. */
export function install(text: string, file: SharedFile, { original = "" } = {}): Edit {
  return keepingBom(
    text,
    (body) =>
      file.kind === "toml"
        ? installToml(body, file)
        : installJson(body, file, { original: withoutBom(original) }),
  );
}

function strip(text: string, file: SharedFile, original: string): Edit {
  return keepingBom(
    text,
    (body) =>
      file.kind === "toml"
        ? uninstallToml(body, file)
        : uninstallJson(body, file, { original: withoutBom(original) }),
  );
}

/** Takes our entries out. Later edits stay; with none, the result is `original` byte for byte. */
export function uninstall(text: string, file: SharedFile, { original = "" } = {}): Edit {
  const stripped = strip(text, file, original);
  if (stripped.changes.length === 0 || stripped.text === original) return stripped;
  try {
    // An edit cannot bring back all that it replaced, such as the space in `{ }`.
    const roundTrip = strip(install(original, file).text, file, original);
    if (roundTrip.text !== stripped.text) return stripped;
    return { ...stripped, text: strip(original, file, original).text };
  } catch {
    // A damaged backup only costs the exact bytes.
    return stripped;
  }
}
