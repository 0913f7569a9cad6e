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

const ASSIGNMENT = /^\w+=/;
const KEYWORD = /^(?:[!{}]|do|done|if|then|elif|else|fi|while|until)$/;

/** Programs, or programs with a subcommand, that only start the program named after them. */
const LAUNCHER = new RegExp(
  "^(?:env|time|nice|sudo|exec|g?timeout|stdbuf|xvfb-run|cross-env|dotenv|corepack|c8|nyc|npx|bunx|" +
    "pnpx|uvx|(?:uv|poetry|pipenv|pdm|hatch|rye|conda|mamba|micromamba|pixi|pipx|coverage) run|" +
    "(?:npm|pnpm|yarn|bundle|mise|direnv) exec|(?:pnpm|yarn) dlx|(?:bun|mise) x|go tool|" +
    String.raw`(?:python[\d.]*|py) -m|docker(?: compose|-compose)? (?:exec|run))$`,
);

/** Options that come before the program, script or subcommand, and take the next word. */
const TAKES_VALUE = new RegExp(
  "^(?:-[CFenpuw]|--(?:filter|prefix|cwd|dir|directory|workspace|project|package|with|python|" +
    "extra|group|name|env|env-file)|workspace)$",
);

function programName(word = ""): string {
  return word.split(/[\\/]/).at(-1)?.replace(/\.(?:exe|cmd|bat)$|(?<=.)@.*$/, "") ?? "";
}

function afterOptions(words: string[]): string[] {
  let start = 0;
  for (let word; (word = words[start]) !== undefined; start++) {
    if (TAKES_VALUE.test(word)) start++;
    else if (!/^(?:[-+]|\d+[smh]?$|\w+=)/.test(word)) break;
  }
  return words.slice(start);
}

/**
 * Gives what a step really runs, as one line: `CI=1 uv run --with x .venv/bin/pytest -q` runs
 * `pytest -q`, and `pnpm --filter web test` runs `pnpm test`.
 */
export function invocation(words: string[]): string {
  let rest = words;
  // Each round takes off one launcher; nobody stacks more than a few.
  for (let round = 0; round < 8; round++) {
    const start = rest.findIndex((word) => !ASSIGNMENT.test(word) && !KEYWORD.test(word));
    if (start < 0) return "";
    const program = programName(rest[start]);
    const args = rest.slice(start + 1);
    const length = [0, 1, 2].find((n) => LAUNCHER.test([program, ...args.slice(0, n)].join(" ")));
    if (length !== undefined) {
      rest = afterOptions(args.slice(length)).slice(program.startsWith("docker") ? 1 : 0);
    } else if (/^(?:npm|pnpm|yarn|bun|make|git|cargo|go)$/.test(program)) {
      rest = [program, ...afterOptions(args)];
      if (!LAUNCHER.test(rest.slice(0, 2).join(" "))) break;
    } else return [program, ...args].join(" ");
  }
  return rest.join(" ");
}
