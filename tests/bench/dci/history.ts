import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { isCode } from "../../../src/search/file_kind.ts";

// A commit that touches more is a sweep, which nearly any ranking would hit.
const MOST_ANSWERS = 10;

function git(repository, args, env = {}) {
  const safely = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
  return execFileSync("git", ["-C", repository, ...safely, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...Deno.env.toObject(), GIT_NO_LAZY_FETCH: "1", ...env },
  });
}

/**
 * Lists the newest commits that changed or deleted from 1 to 10 source files, oldest first. Those
 * files are the `answers`. One that the commit adds is not: its parent cannot have it.
 */
export function listCases(repository, { count, from = "HEAD" }) {
  const log = git(repository, [
    ...["log", "-z", "--no-merges", "--no-renames", "--diff-filter=MD", "--name-only"],
    ...[`--max-count=${count * 10}`, "--format=%x01%P%x02%B%x02", from, "--"],
  ]);
  return log.split("\x01").slice(1)
    .map((entry) => {
      const [parent, message, names] = entry.split("\x02");
      const answers = names.split("\0").map((name) => name.trim()).filter(isCode);
      return { parent, message, answers };
    })
    .filter(({ parent, answers }) => parent && answers.length > 0 && answers.length <= MOST_ANSWERS)
    .slice(0, count).reverse();
}

/** Makes `folder/tree` hold exactly one commit's files, rewriting only those that differ. Returns its path. */
export function checkOut(repository, { commit, folder }) {
  const tree = join(folder, "tree");
  mkdirSync(tree, { recursive: true });
  // With an index of its own, this leaves the repository untouched.
  git(repository, [
    `--work-tree=${tree}`,
    "read-tree",
    "--reset",
    "-u",
    "--no-sparse-checkout",
    commit,
  ], {
    GIT_INDEX_FILE: join(folder, "git-index"),
  });
  return tree;
}
