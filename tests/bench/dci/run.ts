// Usage: deno task bench:dci REPO [--commits=100] [--from=HEAD]
// Each commit's message is a query against its parent's files; the source files it changed are right.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { kindOf } from "../../../src/search/file_kind.ts";
import { table } from "../../../src/system/terminal/layout.ts";
import { HELD_OUT_CHATTER, TUNING_CHATTER } from "./chatter.ts";
import { ask, rankings, withIndexes } from "./evaluate.ts";
import { listCases } from "./history.ts";

const percent = (part, whole) => whole === 0 ? "n/a" : `${(100 * part / whole).toFixed(0)}%`;
const share = (part, whole) => `${part} of ${whole} (${percent(part, whole)})`;
const isRight = (paths, answers) => answers.some((answer) => paths.includes(answer));

function topFiveRow(label, results) {
  const [ours, plain, ofCode] = ["search", "bm25", "bm25OfCode"].map((method) =>
    results.filter((result) => isRight(result[method], result.answers)).length
  );
  const gain = Math.round(100 * (ours - plain) / Math.max(1, results.length));
  const rates = [ours, plain, ofCode].map((right) => percent(right, results.length));
  return [label, String(results.length), ...rates, `${gain < 0 ? "" : "+"}${gain}`];
}

function printReport({ whole, subjects, index }) {
  const withoutTests = whole
    .map((result) => ({
      ...result,
      answers: result.answers.filter((path) => kindOf(path) !== "test"),
    }))
    .filter(({ answers }) => answers.length > 0);
  console.log(table([
    [
      "A right file in the top five",
      "commits",
      "search",
      "BM25",
      "BM25, code only",
      "points over BM25",
    ],
    topFiveRow("whole message", whole),
    topFiveRow("tests do not count as right", withoutTests),
    topFiveRow("subject line only", subjects),
  ], { right: [1, 2, 3, 4, 5] }));

  const injected = whole.filter(({ block }) => block);
  const useful = injected.filter(({ block, answers }) => isRight(block, answers));
  const silentOn = (prompts) =>
    share(prompts.filter((prompt) => !ask(index, prompt).block).length, prompts.length);
  console.log(`\n${
    table([
      ["Files indexed", String(index.documents.length)],
      ["Abstains on commit messages", share(whole.length - injected.length, whole.length)],
      [
        "Abstains on subject lines",
        share(subjects.filter(({ block }) => !block).length, subjects.length),
      ],
      ["Blocks with a right file", share(useful.length, injected.length)],
      ["Abstains on tuning chatter", silentOn(TUNING_CHATTER)],
      ["Abstains on held-out chatter", silentOn(HELD_OUT_CHATTER)],
    ])
  }`);
}

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { commits: { type: "string", default: "100" }, from: { type: "string" } },
});
const count = Number(values.commits);
if (positionals.length !== 1 || !Number.isInteger(count) || count < 1) {
  console.error("Usage: deno task bench:dci REPO [--commits=100] [--from=HEAD]");
  Deno.exit(2);
}
const repository = resolve(Deno.env.get("INIT_CWD") ?? ".", positionals[0]);
const cases = listCases(repository, { count, from: values.from });
if (cases.length === 0) {
  throw new RangeError(`${repository} has no commit that changes a source file`);
}

const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "downshift-dci-" }));
try {
  const rankAll = rankings();
  const report = { whole: [], subjects: [] };
  for await (const { message, answers, index } of withIndexes(repository, { cases, folder })) {
    report.whole.push({ answers, ...rankAll(index, message) });
    report.subjects.push({ answers, ...rankAll(index, message.split("\n")[0]) });
    report.index = index;
  }
  printReport(report);
} finally {
  Deno.removeSync(folder, { recursive: true });
}
