/** One line of output, without colour codes. */
export interface Line {
  /** The line as it is printed, with its line break. */
  whole: string;
  /** What a task runner put in front, to say which task is speaking. */
  task: string;
  /** The rest, without trailing space. Only the start of a long line. */
  text: string;
  /** Whether `text` is only the start. Such a line always stays. */
  isLong: boolean;
}

const LINE_LIMIT = 1000;

const TASK_PREFIX = new RegExp(
  [
    /^[@\w/-]+(?::[a-z][\w-]*)+: /, // turbo
    /^[\w./-]+ (?:test|build|lint|check|typecheck)[\w:-]*: /, // pnpm
    /^\[(?!err|warn|fail|fatal|gw\d)[a-z\d][\w:-]*\] /, // mise, concurrently
    /^[a-z][\w-]*[-_]\d+ +\| /, // docker compose
  ].map(({ source }) => source).join("|"),
);

/** Splits text that has no colour codes into lines. */
export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf("\n", start) + 1 || text.length;
    const whole = text.slice(start, end);
    const head = whole.slice(0, LINE_LIMIT);
    const task = TASK_PREFIX.exec(head)?.[0] ?? "";
    const isLong = whole.length > LINE_LIMIT;
    lines.push({ whole, task, text: head.slice(task.length).trimEnd(), isLong });
  }
  return lines;
}
