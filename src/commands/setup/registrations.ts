import { resolve } from "node:path";
import { visit } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { commandsIn, hookCallIn } from "../../harness/hook_command.ts";
import { readExactly } from "../../system/disk.ts";
import type { Site } from "./site.ts";

/** One place where a harness is told to run Downshift, whoever wrote it. */
export interface Registration {
  path: string;
  line: number;
  event: string;
  command: string;
  /** The event and our arguments, which two registrations of one hook share. */
  purpose: string;
  /** The executable, where the command names it by a plain absolute path. */
  program?: string;
}

const COMMAND_KEYS = ["command", Deno.build.os === "windows" ? "powershell" : "bash"];

/** Lists the files from which a harness may load a hook of ours. */
export function hookFiles(site: Site, cwd: string): string[] {
  const { installer, machine: { env }, home } = site;
  try {
    const managed = installer.managed?.(site.context());
    const personal = managed?.isExclusive ? [] : [
      ...site.possibleFiles().flatMap(({ kind, path }) => kind === "json" ? path : []),
      ...installer.otherHookFiles?.({ env, home, cwd }) ?? [],
    ];
    return [...new Set([...personal, ...managed?.hookFiles ?? []].map((path) => resolve(path)))];
  } catch {
    // The check of the installation reports why.
    return [];
  }
}

/** Finds our commands in the text of a settings file. */
export function registrationsIn(text: string, path: string): Registration[] {
  const found: Registration[] = [];
  function consider(command: unknown, { event, line }: { event: string; line: number }): void {
    const call = hookCallIn(command);
    const purpose = `${event.toLowerCase()} ${call?.args}`;
    if (!call) return;
    found.push({
      path,
      line: line + 1,
      event,
      command: `${command}`,
      purpose,
      program: call.program,
    });
  }
  if (path.endsWith(".toml")) {
    // The parser gives no positions, so a hook's line is where its event is first named.
    const lines = text.split("\n");
    for (const [event, groups] of Object.entries(Object(parseToml(text.trimStart()).hooks))) {
      const line = lines.findIndex((line) => line.includes(event));
      for (const command of commandsIn(groups)) consider(command, { event, line });
    }
    return found;
  }
  visit(text, {
    onLiteralValue(command, _offset, _length, line, _column, getPath) {
      const keys = getPath();
      const event = keys[keys.findIndex((key) => typeof key === "number") - 1];
      if (typeof event === "string" && COMMAND_KEYS.includes(`${keys.at(-1)}`)) {
        consider(command, { event, line });
      }
    },
  });
  return found;
}

/** Says where a registration stands. */
export function placeOf({ path, line }: Registration): string {
  return `${path}:${line}`;
}

/** Names each hook that is registered more than once, and its places. */
export function describeDoubles(registrations: Registration[]): { message: string; fix: string }[] {
  return [...Map.groupBy(registrations, ({ purpose }) => purpose).values()]
    .filter((copies) => copies.length > 1)
    .map((copies) => ({
      message: `the ${copies[0]!.event} hook is registered twice: ${
        copies.map(placeOf).join(" and ")
      }`,
      fix: "Keep one. `downshift setup` removes only the doubles that it wrote.",
    }));
}

/** Finds every registration of Downshift that a harness would load in a project. */
export function findRegistrations(site: Site, cwd: string): Registration[] {
  const all = hookFiles(site, cwd).flatMap((path) => {
    try {
      return registrationsIn(readExactly(path) ?? "", path);
    } catch {
      // The harness cannot load hooks from an unreadable file either.
      return [];
    }
  });
  if (!site.installer.mergesEqualHooks) return all;
  return [...new Map(all.map((one) => [`${one.event} ${one.command}`, one])).values()];
}
