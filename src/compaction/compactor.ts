import { shows, stripColour } from "../core/checks/verification.ts";
import { FailureReports, findHeadlessReport } from "./failure_reports.ts";
import { findNoise, findRepeats, type Noise, noiseOf } from "./noise.ts";
import {
  markCompanions,
  mayHaveCutLines,
  type OutputSource,
  outputSource,
} from "./output_source.ts";
import { Runners } from "./runners.ts";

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

const BANNER =
  /^> \S+@\S* \S+|^ RUN {2}v\d|^bun test v\d|^TAP version \d|^=+ test session starts|^running \d+ tests?\b/;

/** A diff, a Markdown file, a script or a source file. A runner's code frames are numbered. */
const DOCUMENT =
  /^(?:diff --git |@@ -\d|commit [\da-f]{40}|```|#!\/|#{2,4} \w|==> .* <==$|(?:import|export|package|func|def|class|const|use|(?:pub )?fn) \S.*[;{(:"']$)/;

/** Tells whether output of unknown origin shows that a runner printed it. */
export function showsRun(lines: Line[]): boolean {
  if (lines.some(({ text }) => BANNER.test(text) || noiseOf(text))) return true;
  const texts = lines.map(({ text }) => text);
  return shows(texts, "passedSummary") || shows(texts, "failedSummary");
}

/** Tells whether output of unknown origin shows part of a file or a diff. */
export function showsDocument(lines: Line[]): boolean {
  return lines.some(({ text }) => DOCUMENT.test(text));
}

/** What is known about where an output came from. */
export interface Origin {
  /** The shell line. Without it, the output must itself show that a runner printed it. */
  command?: string;
  failed?: boolean;
}

type Removal = "passing" | "progress" | "repeated" | "blank";

/** A run that crashed or was killed may have only its last lines to say where. */
const KEPT_AFTER_FAILURE = 5;

/** A smaller gain is not worth a changed output. */
const LEAST_GAIN = 64;

function chooseRemovals(
  lines: Line[],
  { noise, repeats }: { noise: (Noise | undefined)[]; repeats: boolean[] },
): (Removal | undefined)[] {
  const removals = new Array<Removal | undefined>(lines.length);
  let next = lines.length;
  for (let index = lines.length - 1; index >= 0; index--) {
    if (lines[index]?.text === "") continue;
    const kind = noise[index];
    const moreFollows = noise[next] !== undefined && lines[next]?.task === lines[index]?.task;
    if (kind === "pass" || (kind && moreFollows)) {
      removals[index] = kind === "progress" ? "progress" : "passing";
      if (moreFollows) removals.fill("blank", index + 1, next);
    } else if (repeats[index] && !kind) removals[index] = "repeated";
    next = index;
  }
  return removals;
}

/** Removes the noise from one output, which may come in several pieces of whole lines. */
export class Compactor {
  #source: OutputSource;
  readonly #isGuessing: boolean;
  readonly #command?: string;
  readonly #failed: boolean;
  #isFirst = true;
  readonly #runners = new Runners();
  readonly #reports = new FailureReports();
  readonly #removed: Record<Removal, number> = { passing: 0, progress: 0, repeated: 0, blank: 0 };

  constructor({ command, failed = false }: Origin) {
    this.#source = command === undefined ? "unknown" : outputSource(command);
    this.#isGuessing = this.#source === "unknown";
    this.#command = command;
    this.#failed = failed;
  }

  #findHeadlessReport(lines: Line[]): number {
    const isFiltered = mayHaveCutLines(this.#command ?? "", lines.length);
    const isCut = isFiltered || (this.#isGuessing ? undefined : false);
    return findHeadlessReport(lines, { isCut, failed: this.#failed });
  }

  /** Gives what stays of the next piece. */
  push(piece: string, { isLast = false } = {}): string {
    if (this.#source === "document") return piece;
    const lines = splitLines(stripColour(piece));
    if (this.#isGuessing) {
      if (showsDocument(lines)) this.#source = "document";
      else if (this.#source === "unknown" && showsRun(lines)) this.#source = "run";
    }
    if (this.#source === "document") return piece;

    const isRun = this.#source === "run";
    const end = Math.min(
      lines.length - (isLast && this.#failed ? KEPT_AFTER_FAILURE : 0),
      isRun && this.#isFirst ? this.#findHeadlessReport(lines) : Infinity,
    );
    this.#isFirst = false;
    const mayGo = lines.map((line, at) => !this.#reports.holds(line) && !line.isLong && at < end);
    const found = isRun
      ? findNoise(lines.map(({ text }) => text), this.#runners.passes(lines))
      : [];
    const noise = found.map((kind, at) => mayGo[at] ? kind : undefined);
    if (isRun) markCompanions(lines, noise);
    // A script that says the same thing twice has done it twice.
    const isLog = this.#source === "log" || this.#command === undefined && !isRun;
    const removals = chooseRemovals(lines, { noise, repeats: findRepeats(lines, { isLog }) });

    const printed = isRun || this.#source === "log" ? lines : splitLines(piece);
    let kept = "";
    printed.forEach(({ whole }, at) => {
      const removal = mayGo[at] && removals[at];
      if (removal) this.#removed[removal]++;
      else kept += whole;
    });
    return kept;
  }

  /** The line that says how many lines went, or nothing if none did. */
  note({ isMidLine }: { isMidLine: boolean }): string {
    const counts = Object.entries(this.#removed).filter(([, count]) => count > 0);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    if (total === 0) return "";
    const kinds = counts.map(([kind, count]) => `${count} ${kind}`).join(", ");
    const noun = total === 1 ? "line" : "lines";
    return `${isMidLine ? "\n" : ""}[downshift removed ${total} ${noun}: ${kinds}]\n`;
  }
}

/** Gives a whole output without its noise, or unchanged if there is little to gain. */
export function compact(output: string, origin: Origin): string {
  const compactor = new Compactor(origin);
  const kept = compactor.push(output, { isLast: true });
  const result = kept + compactor.note({ isMidLine: kept !== "" && !kept.endsWith("\n") });
  return output.length - result.length >= LEAST_GAIN ? result : output;
}
