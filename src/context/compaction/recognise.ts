import { shows } from "../../checks/verdict_text.ts";
import type { Line } from "./line.ts";
import { noiseOf } from "./noise.ts";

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
