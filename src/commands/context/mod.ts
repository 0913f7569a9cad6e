import { readMetrics } from "../../compaction/metrics.ts";
import { COMPACTION_MODES, compactionMode, setCompactionMode } from "../../compaction/settings.ts";
import { findOnPath } from "../../system/programs.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Invocation } from "../shared/command.ts";
import { readInput } from "../shared/named_files.ts";
import { numberFlag, oneOf, UsageError } from "../shared/usage_error.ts";
import { builtInSamples, measureReduction, parseSamples } from "./benchmark.ts";
import { filterStandardInput } from "./filter.ts";
import { checkCompaction } from "./health.ts";
import * as view from "./views.ts";

const FLAGS = {
  exit: { type: "string" },
  command: { type: "string" },
  json: { type: "boolean" },
} as const;

type Call = Invocation<typeof FLAGS>;

function show<Value>({ flags }: Call, [value, describe]: [Value, (value: Value) => string]): void {
  if (flags.json) printJson(value);
  else print(describe(value));
}

function status(call: Call): void {
  show(call, [{ mode: compactionMode(call.state) }, ({ mode }) => view.describeMode(mode)]);
}

function enable(call: Call): void {
  const choices = ["safe", "observe"] as const;
  setCompactionMode(call.state, oneOf(call.args[1] ?? "safe", { name: "mode", choices }));
  status(call);
  if (call.flags.json) return;
  print("The plugins follow at once. For Claude Code's command hook, run `downshift setup` again.");
}

function disable(call: Call): void {
  setCompactionMode(call.state, "off");
  status(call);
}

function compress({ args, flags, state }: Call): Promise<void> {
  return filterStandardInput(state, {
    mode: oneOf(args[1] ?? "observe", { name: "mode", choices: COMPACTION_MODES }),
    command: flags.command,
    failed: Boolean(numberFlag(flags.exit, { name: "exit" })),
  });
}

function metrics(call: Call): void {
  show(call, [readMetrics(call.state), view.describeMetrics]);
}

function providers(call: Call): void {
  const available = findOnPath("headroom", call.env) !== undefined;
  show(call, [[
    { name: "native", available: true, detail: "built in; Claude Code, OpenCode and the filter" },
    {
      name: "headroom",
      available,
      detail: "a separate tool, which Downshift never installs or runs",
    },
  ], view.describeProviders]);
}

function doctor(call: Call): number {
  const findings = checkCompaction(call.state);
  show(call, [findings, view.describeFindings]);
  return findings.some(({ status }) => status === "fail") ? 1 : 0;
}

async function benchmark(call: Call): Promise<void> {
  const [, path] = call.args;
  const reductions = path === undefined
    ? builtInSamples().map((sample) => ({ name: sample.command, ...measureReduction([sample]) }))
    : [{ name: path, ...measureReduction(parseSamples(await readInput(path), path)) }];
  show(call, [reductions, view.describeReductions]);
  if (path !== undefined || call.flags.json) return;
  print("", "These samples are made up. For your own figures, see `downshift context metrics`.");
}

const ACTIONS = { status, enable, disable, compress, metrics, providers, doctor, benchmark };
const NAMES = Object.keys(ACTIONS) as (keyof typeof ACTIONS)[];
const TAKES_ARGUMENT = ["enable", "compress", "benchmark"];

const actionOf = ({ args }: Call) =>
  oneOf(args[0] ?? "status", { name: "subcommand", choices: NAMES });

/** `downshift context` */
export const command = defineCommand({
  help: `Usage: downshift context [SUBCOMMAND] [--json]

Subcommands:
  status                       Show the mode (the default)
  enable [safe|observe]        Shorten your agent's shell output, or only measure it
  disable                      Stop both
  compress [off|observe|safe]  Filter standard input; only safe changes it (default: observe)
  metrics                      Show the bytes seen and removed
  doctor                       Check the settings, and that outputs arrive
  providers                    List the tools that can shorten output
  benchmark [FILE]             Measure JSON lines of { command, output, failed }, or built-in samples
  hook claude-code             Answer one PostToolUse payload (setup registers it)

Flags:
  --exit N        For compress: the exit status of the command
  --command LINE  For compress: the command; without it, the text must show what printed it
  --json          Print JSON

Examples:
  downshift context enable
  go test -v ./... 2>&1 | downshift context compress safe`,
  flags: FLAGS,
  subcommands: NAMES,
  mostArgs: 2,
  access: {
    state: "write",
    reads: "the file given to benchmark; a headroom program on the PATH",
    paths(call) {
      const action = actionOf(call);
      if (action === "providers") return { read: [findOnPath("headroom", call.env) ?? []].flat() };
      return { read: action === "benchmark" ? call.args.slice(1) : [] };
    },
  },
  run(call) {
    const action = actionOf(call);
    if (call.args.length > 1 && !TAKES_ARGUMENT.includes(action)) {
      throw new UsageError(`Unexpected argument "${call.args[1]}".`);
    }
    return ACTIONS[action](call);
  },
});
