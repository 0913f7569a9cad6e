/** Quotes a word for a POSIX shell, if it needs it. */
export function shellQuote(word: string): string {
  return /^[\w/.:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

const NOT_ASCII = /[^ -~]/;

/** A folder, and the variable that gives it to a batch file. */
export interface BatchBase {
  folder: string;
  variable: string;
}

/**
 * Writes a path for use between quotes in a batch file. cmd reads the file in the console's code
 * page, but holds variables as Unicode. So a path that is not ASCII is reached from `base`.
 */
export function batchPath(path: string, base?: BatchBase): string {
  const escape = (text: string) => text.replaceAll("%", "%%");
  if (!base || !NOT_ASCII.test(path)) return escape(path);
  const names = (path: string) => path.replace(/[\\/]$/, "").split(/[\\/]/);
  const [from, to] = [names(base.folder), names(path)];
  let shared = 0;
  while (shared < from.length && from[shared]?.toLowerCase() === to[shared]?.toLowerCase()) {
    shared++;
  }
  const rest = [...from.slice(shared).fill(".."), ...to.slice(shared)].join("\\");
  return shared === 0 ? escape(path) : `%${base.variable}%\\${escape(rest)}`;
}

/** Joins the lines of a batch file. We save UTF-8, so text that is not ASCII needs that code page. */
export function batchFile(lines: string[]): string {
  const first = lines.findIndex((line) => NOT_ASCII.test(line));
  const all = first < 0 ? lines : lines.toSpliced(first, 0, "@chcp 65001 <nul >nul");
  return `${all.join("\r\n")}\r\n`;
}

/** A program with its arguments, and the variables to add to its environment. */
export interface ProcessStart {
  argv: string[];
  env: Record<string, string>;
}

/**
 * Says how to run a batch file with `args`, which are plain words. Only cmd can, and each host quotes
 * for it in its own way. So the path goes in a variable, and nothing in the line needs quoting.
 */
export function throughCmd(
  script: string,
  args: string[],
  { systemRoot = "C:\\Windows" }: { systemRoot?: string },
): ProcessStart {
  return {
    argv: [`${systemRoot}\\System32\\cmd.exe`, "/d", "/v:off", "/c", "@%DOWNSHIFT_CMD%", ...args],
    env: { DOWNSHIFT_CMD: `"${script}"` },
  };
}
