import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { numberFlag, oneOf, UsageError } from "../../commands/shared/usage_error.ts";
import { TIERS } from "../../core/catalog/tier.ts";
import { plainLines, print, warn } from "../../system/terminal/output.ts";
import { ROOT } from "../run.ts";
import { record } from "./record.ts";
import { report } from "./report.ts";
import { readRun, verify } from "./runs.ts";
import { type OutcomeTask, readTasks } from "./task.ts";

const HELP = `Usage: deno task eval-outcome MODE [--tasks=DIR] [--runs=DIR] [--timeout=SECONDS]

Modes:
  --verify                                   Stubs fail, references pass, recorded runs reproduce
  --record --tier=T --model=ID --solver=CMD  Send each task to CMD's stdin, and check its stdout
  --report [--write=FILE | --check=FILE]     Pass rates per tier and at the router's choice

Example:
  deno task eval-outcome --record --tier=small --model=my-model --solver=./ask-my-model.sh`;

function parseFlags() {
  const [on, text] = [{ type: "boolean" }, { type: "string" }] as const;
  const options = {
    ...{ verify: on, record: on, report: on, help: { ...on, short: "h" } },
    ...{ tier: text, model: text, solver: text, write: text, check: text, timeout: text },
    tasks: { ...text, default: join(ROOT, "tests", "outcome", "tasks") },
    runs: { ...text, default: join(ROOT, "tests", "outcome", "runs") },
  } as const;
  try {
    return parseArgs({ args: Deno.args, options }).values;
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}

type Flags = ReturnType<typeof parseFlags> & { seconds: number };

async function runVerify(tasks: OutcomeTask[], flags: Flags): Promise<void> {
  const problems = await verify(tasks, flags);
  if (problems.length > 0) throw new Error(problems.join("\n"));
  print(`${tasks.length} tasks: stubs fail, references pass, and any recorded answers reproduce.`);
}

function runRecord(tasks: OutcomeTask[], { model, solver, ...flags }: Flags): Promise<void> {
  const tier = oneOf(flags.tier, { name: "--tier", choices: TIERS });
  if (!model || !solver) throw new UsageError("--record needs --model and --solver.");
  if (Deno.env.get("CI")) {
    throw new Error("--record calls a model, so it is refused when CI is set");
  }
  return record(tasks, { ...flags, tier, model, solver });
}

function runReport(tasks: OutcomeTask[], { runs, write, check }: Flags): void {
  if (write && check) throw new UsageError("Give --write or --check, not both.");
  const recorded = Object.fromEntries(TIERS.map((tier) => [tier, readRun(runs, tier)]));
  const text = report(tasks, recorded);
  print(text);
  if (!Object.values(recorded).some(Boolean)) {
    warn(`\nNo run is in ${runs}; make one with --record.`);
  }
  if (write) writeFileSync(write, `${text}\n`);
  if (check && !existsSync(check)) {
    throw new Error(`There is no file ${check}; make it with --write`);
  }
  if (check && readFileSync(check, "utf8").replaceAll("\r\n", "\n").trim() !== text) {
    throw new Error(`${check} differs from this report; refresh it with --write`);
  }
}

const MODES = { verify: runVerify, record: runRecord, report: runReport };

async function main(): Promise<void> {
  // `deno task` starts in the checkout's top folder, but paths are typed from where the user is.
  Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
  const flags = parseFlags();
  if (flags.help) return print(HELP);
  const [mode, other] = (["verify", "record", "report"] as const).filter((name) => flags[name]);
  if (!mode || other) throw new UsageError("Give one of --verify, --record and --report.");
  const seconds = numberFlag(flags.timeout, { name: "timeout", min: 1, max: 3600 }) ?? 10;
  await MODES[mode](readTasks(flags.tasks), { ...flags, seconds });
}

try {
  await main();
} catch (error) {
  warn(plainLines((error as Error).message));
  if (error instanceof UsageError) warn(`\n${HELP}`);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}
