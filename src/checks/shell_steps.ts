/** One simple command of a shell line. */
export interface Step {
  /** Its words without their quotes. Redirections and here-documents are left out. */
  words: string[];
  /** What follows it. A line break, or the end, is `;`. */
  then: "|" | "&&" | "||" | ";" | "&";
  /** Whether it reads the output of the step before. */
  isPiped: boolean;
  /** Where its standard output is sent, if to a file. */
  target?: string;
}

const COMMAND_LIMIT = 32 * 1024;
const STEP_LIMIT = 100;

/** A commit message as agents pass it, whose own quotes do not end the word. */
const QUOTED_DOCUMENT = String.raw`"\$\(cat <<[^]*?\n\s*\)"`;
const QUOTED = String.raw`${QUOTED_DOCUMENT}|'[^']*'|"(?:[^"\\]|\\[^])*"`;
const SUBSTITUTION = String.raw`[$<]\((?:[^()]|\([^()]*\))*\)|\x60[^\x60]*\x60`;
const TOKEN = String.raw`#.*|\\\r?\n|(&&|\|\||\|&?|[;\n()]|&(?!>))|((?!<\()[\d&]?[<>]+[&-]?)|` +
  String.raw`((?:${QUOTED}|${SUBSTITUTION}|\\.|[^\s;&|()<>\\])+)`;

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"((?:[^"\\]|\\[^])*)"/g, "$1$2");
}

function endOfHereDocument(command: string, { from, mark }: { from: number; mark: string }) {
  const lines = /^.*$/gm;
  lines.lastIndex = from;
  for (const line of command.matchAll(lines)) {
    if (line[0].trim() === mark) return line.index + line[0].length;
  }
  return command.length;
}

/** Splits a shell line into its simple commands, expanding nothing. A huge line gives none. */
export function shellSteps(command: string): Step[] {
  if (command.length > COMMAND_LIMIT) return [];
  const steps: Step[] = [];
  const tokens = new RegExp(TOKEN, "g");
  let step: Step = { words: [], then: ";", isPiped: false };
  let redirection: string | undefined;
  let marks: string[] = [];
  for (let token; (token = tokens.exec(command));) {
    const [, operator, arrow, word] = token;
    if (arrow) redirection = arrow;
    else if (word && redirection) {
      if (/^<<-?$/.test(redirection)) marks.push(unquote(word));
      if (/^[1&]?>>?$/.test(redirection)) step.target = unquote(word);
      redirection = undefined;
    } else if (word) step.words.push(unquote(word));
    if (!operator) continue;

    if (operator === "\n") {
      for (const mark of marks) {
        tokens.lastIndex = endOfHereDocument(command, { from: tokens.lastIndex, mark });
      }
      marks = [];
    }
    if (step.words.length > 0) steps.push(step);
    if (steps.length > STEP_LIMIT) return [];
    // After a closing bracket, the operator belongs to the last step inside it.
    const last = steps.at(-1);
    if (last && /^[&|]/.test(operator)) {
      last.then = operator === "|&" ? "|" : operator as Step["then"];
    }
    step = { words: [], then: ";", isPiped: last?.then === "|" };
  }
  return step.words.length > 0 ? [...steps, step] : steps;
}
