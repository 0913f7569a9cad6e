import { HARNESS_NAMES } from "../core/catalog/catalog.ts";
import { shellQuote } from "../system/shell_quote.ts";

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
  // cmd expands only what lies between two percent signs.
  if (/[$`"\u201c-\u201e]|%.*%/.test(path)) {
    throw new RangeError(
      `Windows shells disagree on how to quote ${path}: move it to a path without $ \` " or a second %`,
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

/**
 * Spares a Claude Code session that the plugin module handles a process that would do nothing. Grok
 * loads these hooks too, and fails one that names an unset variable without a default.
 */
export const UNLESS_MODULE =
  '[ "${DOWNSHIFT_MODULE_SESSION:-none}" = "${CLAUDE_CODE_SESSION_ID:-}" ] || ';
/** Exit code 2 would block the call, and a runtime or shell that cannot start may give it. */
export const NEVER_FAIL = " || true";

const WORD = String.raw`(?:\\.|\$\([^()]*\)|[^\s'"\\;&|<>()]|'[^']*'|"[^"]*")+`;
const VARIABLES = String
  .raw`(?:(?:(?:/usr/bin/)?env +|export +|set +|\$env:)?\w+=(?:${WORD})?(?: *(?:;|&&) *| +))*`;
const GUARD = String.raw`\[ "\$\{DOWNSHIFT_MODULE_SESSION:-none\}" = "[^"]*" \] \|\| `;
const ARGS = String.raw`(?: +[a-z][\w-]*)*`;
const COMMAND = new RegExp(
  String.raw`^(?:(?<lead>${VARIABLES})(?<guard>${GUARD}))?(?<variables>${VARIABLES})` +
    String.raw`(?<program>(?:& )?${WORD})(?<args>${ARGS})(?<redirects>(?: +\d?>>? *&?${WORD})*)` +
    String.raw`(?<ending> \|\| true| ; exit 0)?$`,
);

/** Splits a command line of the form that we write. The user may add variables and redirections. */
function parts(command: string) {
  const found = COMMAND.exec(command.trim())?.groups;
  if (!found) return undefined;
  const { lead = "", guard = "", variables = "", program = "", args = "" } = found;
  const { redirects = "", ending = "" } = found;
  return { lead, guard, variables, program, args, redirects, ending };
}

const unquoted = (path: string) => path.replace(/^& |['"]|\\(?=')/g, "").replaceAll("\\", "/");
const RELEASED_PROGRAM = /^(?:[a-z]:)?\/(?:.*\/)?downshift(?:\.exe|\.cmd)?$/i;

const SCRIPT = /\/[^/]+\/downshift-hook[^/]*$/;

/** Tells whether `setup` could have written a path where it now writes `current`. */
function isEarlierPath(
  path: string,
  { current, previous }: { current: string; previous?: string },
) {
  if (path === current) return true;
  // A wrapper script moves only with the home that it is in.
  const script = SCRIPT.exec(current)?.[0];
  if (script) return /^(?:[a-z]:)?\//i.test(path) && path.endsWith(script);
  return RELEASED_PROGRAM.test(path) || (previous !== undefined && path === unquoted(previous));
}

/**
 * Makes the test for a command line that `setup` wrote: one of `written`, word for word, but for
 * the user's variables and for where the executable was then. A name alone proves nothing.
 */
export function writtenAs(
  written: string[],
  { previous }: { previous?: { executable: string } } = {},
): (command: string) => boolean {
  const forms = written.flatMap((command) => parts(command) ?? []);
  return (command) => {
    const found = parts(command);
    if (!found) return written.includes(command);
    const program = unquoted(found.program);
    return forms.some(({ guard, args, ending, program: current }) => {
      if (args !== found.args) return false;
      if (guard) return found.guard !== "";
      return ending === found.ending &&
        isEarlierPath(program, { current: unquoted(current), previous: previous?.executable });
    });
  };
}

/** Tells whether two of our command lines do one job. */
export function isSameCall(a: string, b: string): boolean {
  return a === b || parts(a)?.args === parts(b)?.args;
}

/** Carries what the user added to one of our command lines over to its new form. */
export function withEdits(command: string, { from }: { from: string }): string {
  const [ours, theirs] = [parts(command), parts(from)];
  if (!ours || !theirs) return command;
  const { guard, program, args, ending } = ours;
  return theirs.lead + guard + theirs.variables + program + args + theirs.redirects + ending;
}

/** Leaves the user's additions out of one of our command lines, since they may hold keys. */
export function withoutEdits(command: string): string {
  const found = parts(command);
  return found ? found.guard + found.program + found.args + found.ending : command;
}

/** Tells whether a command line of the user's own makes the same call as one of ours. */
export function wraps(command: string, ours: string): boolean {
  const { program, args } = parts(ours) ?? {};
  return program !== undefined && ` ${command} `.includes(` ${program}${args} `);
}

const NAME = String
  .raw`downshift(?:-(?:hook|linux|darwin|macos|windows)[\w-]*)?(?:\.(?:exe|cmd|sh))?`;
const HOOK_ARGS = String
  .raw`(?: +(?:end|dci +hook|context +hook))? +(?:${HARNESS_NAMES.join("|")})`;
const CALL = new RegExp(
  String.raw`(?:^|[\s/\\'"])${NAME}['"]?(${HOOK_ARGS})(?=[\s;'"]|$)|crew[\\/]downshift-hook\S*$`,
  "i",
);
const CALLED_PATH = new RegExp(
  String
    .raw`(?:^|[|&;] )(?:\w+=\S* )*(?:(['"])(/[^'"$]*/${NAME})\1|(/[^\s'"$\\]*/${NAME}))(?:\s|$)`,
);

/**
 * Finds a call of one of Downshift's hooks in a command line, whoever wrote it. This is for telling
 * what runs, and gives no right to change it. `program` is set for a plain absolute path.
 */
export function hookCallIn(command: unknown): { args: string; program?: string } | undefined {
  const call = typeof command === "string" ? CALL.exec(command) : null;
  if (!call) return undefined;
  const [, , quoted, bare] = CALLED_PATH.exec(call.input) ?? [];
  return { args: (call[1] ?? "").trim().replace(/ +/g, " "), program: quoted ?? bare };
}

/** Lists the command lines anywhere within parsed settings. */
export function commandsIn(settings: unknown): string[] {
  if (typeof settings !== "object" || settings === null) return [];
  return Object.entries(settings).flatMap(([key, value]) =>
    typeof value === "string" ? /^(command|bash)$/.test(key) ? [value] : [] : commandsIn(value)
  );
}

/** Tells whether parsed hooks for one event hold the hook that routes a harness's spawns. */
export function routesSpawns(hooks: unknown, harness: string): boolean {
  return commandsIn(hooks).some((command) => hookCallIn(command)?.args === harness);
}
