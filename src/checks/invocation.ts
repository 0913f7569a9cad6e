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
