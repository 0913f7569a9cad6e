import type { SharedJsonFile, SharedTomlFile } from "../../adapters/installer.ts";
import type { Edit } from "./edit.ts";
import { installJson, uninstallJson } from "./json_settings.ts";
import { uninstallToml } from "./toml_settings.ts";

/** A settings file in which only some entries are ours. */
export type SharedFile = SharedJsonFile | SharedTomlFile;

const BOM = "\uFEFF";
const withoutBom = (text: string) => text.startsWith(BOM) ? text.slice(1) : text;

function keepingBom(text: string, edit: (body: string) => Edit): Edit {
  const edited = edit(withoutBom(text));
  return text.startsWith(BOM) ? { ...edited, text: BOM + edited.text } : edited;
}

/** Puts our entries into a file's text. `original` is the text from before the first setup. */
export function install(text: string, file: SharedJsonFile, { original = "" } = {}): Edit {
  return keepingBom(text, (body) => installJson(body, file, { original: withoutBom(original) }));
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
export function uninstall(
  text: string,
  file: SharedFile,
  { original }: { original?: string } = {},
): Edit {
  const stripped = strip(text, file, original ?? "");
  if (original === undefined || [text, original].includes(stripped.text)) return stripped;
  if (file.kind === "toml") {
    // Our table may have brought the original's last line its line end.
    return stripped.text.replace(/\r?\n$/, "") === original
      ? { ...stripped, text: original }
      : stripped;
  }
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
