import type { Line } from "./compactor.ts";

/** A runner whose passing tests look like any script's output, but lie in a listing of its own. */
interface Listing {
  /** The runner's line above its results, and the first line that is no longer among them. */
  opens: RegExp;
  closes: RegExp;
  pass: RegExp;
}

const LISTINGS: Listing[] = [
  // jest, which lists a file's tests without a gap
  {
    opens: /^ ?(?:PASS|FAIL) {1,2}(?:\S+ +)?\S+\.[cm]?[jt]sx?\b/,
    closes: /^(?! {2})/,
    pass: /^ {2,}[✓√] \S/,
  },
  // vitest
  {
    opens: /^ [✓❯] .*\.[cm]?[jt]sx? \(\d+ tests?\b/,
    closes: /^(?! {3})/,
    pass: /^ {3,}✓ .* \d+ms$/,
  },
  // cargo
  { opens: /^running \d+ tests?$/, closes: /^$/, pass: /^test [\w:#]+ \.\.\. ok$/ },
  // deno, which frames what a test prints
  {
    opens: /^running \d+ tests? from |^-+ (?:[\w-]+ )?output end -+$/,
    closes: /^$|^-+ (?:[\w-]+ )?output -+$/,
    pass: / \.\.\. ok \([\dµms]+\)$/,
  },
  // gradle, which indents what a test prints
  {
    opens: /^> Task :\S*[tT]est\w*$/,
    closes: /^(?:> Task|BUILD) /,
    pass: /^\S.* > .* PASSED$/,
  },
  // TAP
  {
    opens: /^TAP version \d+$|^1\.\.\d+$|^\s*# Subtest: /,
    closes: /^(?!\s|$|#|(?:not )?ok )/,
    pass: /^\s*ok \d+ /,
  },
];

/** A runner that prints its results among whatever the tests print, and then counts them. */
interface Tally {
  pass: RegExp;
  /** Its first group is the number that passed. */
  total: RegExp;
}

const TALLIES: Tally[] = [
  { pass: /^ {2,}[✓✔√] \S/, total: /^ {2}(\d+) passing \(/ }, // mocha
  { pass: /^\s*✔ .* \([\d.]+ms\)$/, total: /^ℹ pass (\d+)$/ }, // node
  { pass: /^✓ \S/, total: /^ *(\d+) pass$/ }, // bun
];

/** The line with which a package manager starts a script. */
const NEXT_SCRIPT = /^> \S+@\S* \S|^\$ \S/;

function* listed(lines: Line[], { opens, closes, pass }: Listing, open: Set<string>) {
  for (const [at, { task, text }] of lines.entries()) {
    if (opens.test(text)) open.add(task);
    else if (open.has(task) && closes.test(text)) open.delete(task);
    else if (open.has(task) && pass.test(text)) yield at;
  }
}

/** With one line more or fewer than the runner counted, none is known to be the runner's. */
function* tallied(lines: Line[], { pass, total }: Tally) {
  const byTask = new Map<string, number[]>();
  // Node ticks a suite too, under the name that it began with.
  const suites = new Set<string>();
  for (const [at, { task, text }] of lines.entries()) {
    const count = total.exec(text)?.[1];
    const found = byTask.get(task) ?? [];
    if (Number(count) === found.length) yield* found;
    if (count || NEXT_SCRIPT.test(text)) byTask.delete(task);
    else if (text.includes("▶ ")) suites.add(text.replace("▶", "✔"));
    else if (pass.test(text) && !suites.delete(text.replace(/ \([\d.]+ms\)$/, ""))) {
      found.push(at);
      byTask.set(task, found);
    }
  }
}

/**
 * Finds the passing tests that only their place shows to be a runner's. Any script can print a
 * tick or "ok", and what it says there may be the only record of what it did.
 */
export class Runners {
  readonly #open = LISTINGS.map(() => new Set<string>());

  /** Takes the next lines, and gives the positions of such tests. */
  passes(lines: Line[]): Set<number> {
    return new Set([
      ...LISTINGS.flatMap((listing, at) => [...listed(lines, listing, this.#open[at]!)]),
      ...TALLIES.flatMap((tally) => [...tallied(lines, tally)]),
    ]);
  }
}
