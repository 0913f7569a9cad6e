import { resolve } from "node:path";
import { visit } from "jsonc-parser";
import { readExactly } from "../setup/disk.ts";
import type { Site } from "../setup/site.ts";

/** One place where a harness is told to run Downshift, whoever wrote it. */
export interface Registration {
  path: string;
  line: number;
  event: string;
  /** The event and our arguments, which two registrations of one hook share. */
  purpose: string;
  /** The executable, where the command names it by a plain absolute path. */
  program?: string;
}

const COMMAND_KEYS = ["command", Deno.build.os === "windows" ? "powershell" : "bash"];
const NAME = String.raw`downshift(?:[-_][\w.-]+)?(?:\.exe|\.cmd)?`;
const OUR_CALL = new RegExp(String.raw`(?:^|[\s/\\'"])${NAME}['"]?((?: +[a-z][\w-]*)*)(?=\s|;|$)`);
const OUR_PATH = new RegExp(
  String.raw`(?:^|[|&;] )(?:(['"])(/[^'"$]*/${NAME})\1|(/[^\s'"$\\]*/${NAME}))(?:\s|$)`,
);

/** Lists the JSON files from which a harness may load a hook of ours. */
export function hookFiles(site: Site, cwd: string): string[] {
  const others = site.installer.otherHookFiles?.({ env: site.machine.env, home: site.home, cwd });
  try {
    const ours = site.possibleFiles().map(({ path }) => path).filter((path) =>
      /\.json$/.test(path)
    );
    return [...new Set([...ours, ...others ?? []].map((path) => resolve(path)))];
  } catch {
    // The check of the installation reports why.
    return [];
  }
}

/** Finds our commands in the text of a settings file. */
export function registrationsIn(text: string, path: string): Registration[] {
  const found: Registration[] = [];
  visit(text, {
    onLiteralValue(command, _offset, _length, line, _column, getPath) {
      const call = typeof command === "string" ? OUR_CALL.exec(command) : null;
      const keys = call ? getPath() : [];
      const event = keys[keys.findIndex((key) => typeof key === "number") - 1];
      if (!call || typeof event !== "string" || !COMMAND_KEYS.includes(`${keys.at(-1)}`)) return;
      const [, , quoted, bare] = OUR_PATH.exec(command) ?? [];
      const purpose = `${event.toLowerCase()}${call[1]}`;
      found.push({ path, line: line + 1, event, purpose, program: quoted ?? bare });
    },
  });
  return found;
}

/** Finds every registration of Downshift that a harness would load in a project. */
export function findRegistrations(site: Site, cwd: string): Registration[] {
  return hookFiles(site, cwd).flatMap((path) => {
    try {
      return registrationsIn(readExactly(path) ?? "", path);
    } catch {
      // The harness cannot load hooks from an unreadable file either.
      return [];
    }
  });
}
