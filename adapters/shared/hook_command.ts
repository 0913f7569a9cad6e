import { shellQuote } from "./shell_quote.ts";

/** The shell that runs a hook. `windows` stands for whichever of cmd, PowerShell and Git Bash. */
export type Shell = "posix" | "powershell" | "windows";

/** Where the executable is, and what runs it. An `InstallContext` fits. */
export interface CommandTarget {
  executable: string;
  os: string;
  /** Name it where the harness documents its shell. The default follows `os`. */
  shell?: Shell;
}

/**
 * Quotes folder by folder. cmd, PowerShell and bash all read that as one word, whereas PowerShell
 * takes a command that starts with a quote for a string.
 */
function quoteForAnyWindowsShell(path: string): string {
  if (/[$`%!"\u201c-\u201e]/.test(path)) {
    throw new RangeError(
      `Windows shells disagree on how to quote ${path}: move it to a path without $ \` % ! or "`,
    );
  }
  const quote = (name: string) => /^[\w.:+-]*$/.test(name) ? name : `"${name}"`;
  return path.split("/").map(quote).join("/");
}

const QUOTE_EXECUTABLE: Record<Shell, (path: string) => string> = {
  posix: shellQuote,
  // PowerShell takes typographic quotes for plain ones.
  powershell: (path) => `& '${path.replace(/['\u2018-\u201b]/g, "$&$&")}'`,
  windows: quoteForAnyWindowsShell,
};

/** Writes the command line that runs Downshift with `args`, which are plain words. */
export function hookCommand(args: string[], { executable, os, shell }: CommandTarget): string {
  const path = os === "windows" ? executable.replaceAll("\\", "/") : executable;
  const quote = QUOTE_EXECUTABLE[shell ?? (os === "windows" ? "windows" : "posix")];
  return [quote(path), ...args].join(" ");
}

const FIRST_WORD = /^(?:& )?((?:\\['"]|[^\s'"]|'[^']*'|"[^"]*")+)(.*)$/s;
const OUR_EXECUTABLE = /(?:^|[\\/])downshift(?:[-_][\w.-]+)?(?:\.exe|\.cmd)?$/i;

/**
 * Whether a command line runs Downshift, from any folder, with arguments that start with `args`.
 * A command that only mentions Downshift, or runs it after something else, is the user's own.
 */
export function isOurCommand(command: unknown, args: string[] = []): boolean {
  if (typeof command !== "string") return false;
  const [, program = "", rest = ""] = FIRST_WORD.exec(command.trim()) ?? [];
  const words = rest.trim().split(/\s+/);
  return OUR_EXECUTABLE.test(program.replace(/['"]/g, "")) &&
    args.every((arg, index) => words[index] === arg);
}

/** Whether an entry of a hooks file, such as `{ command, timeout }`, runs Downshift. */
export function isOurHook(hook: unknown): boolean {
  return isOurCommand((hook as { command?: unknown } | null)?.command);
}

/** Whether a `{ matcher, hooks }` group is ours alone. One that the user has added to is theirs. */
export function isOurGroup(group: unknown, isOurs = isOurHook): boolean {
  const hooks = (group as { hooks?: unknown } | null)?.hooks;
  return Array.isArray(hooks) && hooks.length > 0 && hooks.every((hook) => isOurs(hook));
}
