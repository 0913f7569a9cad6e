import { countsLabel, savedLabel } from "../../ledger/session.ts";
import { computeStats, type Stats } from "../../ledger/stats.ts";
import { loadSettings } from "../../store/settings/config_file.ts";
import { counted, listed } from "../../system/terminal/format.ts";
import { columns, title } from "../../system/terminal/layout.ts";
import { plainLines, plainText, print, printJson, style } from "../../system/terminal/output.ts";
import { VERSION } from "../../system/version.ts";
import { hookEnvironment, type Site } from "../setup/site.ts";
import { defineCommand } from "../shared/command.ts";
import { periodOf } from "../shared/log_flags.ts";
import { NONE_SET_UP } from "./check_harnesses.ts";
import { recentLedger } from "./check_log.ts";
import { beginExamination, type Examination } from "./examination.ts";
import { type Finding, UNFINISHED } from "./finding.ts";
import { command as doctor, runChecks } from "./mod.ts";

/** How things stand, and what to do next. */
interface Status {
  state: "broken" | "not_set_up" | "unfinished" | "off" | "waiting" | "routing";
  headline: string;
  details: string[];
  next: { command: string; purpose: string }[];
}

const step = (words: string, purpose: string) => ({ command: `downshift ${words}`, purpose });
const REPLAY = step("replay", "see what it would have saved on your past sessions");

const titlesOf = (sites: Site[]) => listed(sites.map(({ title }) => title));

const describe = ({ check, message, fix }: Finding) => [
  plainText(`${check}: ${message}`),
  ...fix ? [`Fix: ${plainLines(fix)}`] : [],
];

function broken([first, ...others]: Finding[]): Status {
  return {
    state: "broken",
    headline: `Something is broken${others.length > 0 ? `, in ${others.length + 1} places` : ""}.`,
    details: describe(first!),
    next: [step("doctor", "see every check, and how to mend what fails")],
  };
}

function notSetUp({ sites }: Examination): Status {
  const found = titlesOf(sites);
  return {
    state: "not_set_up",
    headline: "Not set up yet.",
    details: [
      "Downshift moves each subagent to the cheapest model that will do its task well.",
      found ? `Found here: ${found}.` : "No coding agent was found here.",
    ],
    next: [
      found ? REPLAY : step('try "Find where addTax is defined"', "see where a task would go"),
      step("setup", "add it to your coding agents"),
    ],
  };
}

function unfinished(sites: Site[], first: Finding): Status {
  return {
    state: "unfinished",
    headline: `One step is left, in ${titlesOf(sites)}.`,
    details: describe(first),
    next: [step("doctor", "check again once it is done")],
  };
}

function working(agents: string, { stats, isOff }: { stats: Stats; isOff: boolean }): Status {
  const { all, period } = stats;
  // Only the end of a long log is read, so these are not all of the period's.
  const figures = all.counts.spawns > 0 ? [`The latest ${countsLabel(all)}`] : [];
  if (isOff) {
    return {
      state: "off",
      headline: `Set up in ${agents}, with routing off (no_route).`,
      details: figures,
      next: [
        step("stats", "see what would have moved"),
        step("config", "see where no_route is set"),
      ],
    };
  }
  if (all.counts.spawns === 0) {
    const when = stats.earlierSpawns > 0 ? `in ${period.days} days` : "yet";
    return {
      state: "waiting",
      headline: `Set up in ${agents}. No subagent has been seen ${when}.`,
      details: ["Restart your coding agent, then ask it to hand a search to a subagent."],
      next: [step("watch", "see it arrive"), REPLAY],
    };
  }
  const { buckets } = all.tokens;
  return {
    state: "routing",
    headline: `Routing in ${agents}.`,
    details: [...figures, ...buckets.weighted.saved ? [`That ${savedLabel(buckets)}.`] : []],
    next: [
      step("session", "see each subagent of the latest session"),
      step("report", "see what was saved, and whether quality held"),
    ],
  };
}

function statusOf(examination: Examination, checks: Finding[]): Status {
  const { sites, state } = examination;
  const isUnfinished = ({ code }: Finding) => code === UNFINISHED;
  const failures = checks
    .filter((one) => one.status === "fail" && one !== NONE_SET_UP && !isUnfinished(one));
  if (failures.length > 0) return broken(failures);
  if (checks.includes(NONE_SET_UP)) return notSetUp(examination);
  const sitesWith = (test: (finding: Finding) => boolean) =>
    sites.filter(({ harness }) => checks.some((one) => one.check === harness && test(one)));
  const left = checks.find(isUnfinished);
  if (left) return unfinished(sitesWith(({ fix }) => fix === left.fix), left);
  // A harness that is not set up gets only a note.
  const agents = sitesWith(({ status }) => status !== "note");
  const isOff = (site: Site) =>
    loadSettings(state, { env: hookEnvironment([site], site.machine.env) }).noRoute;
  const routing = agents.filter((site) => !isOff(site));
  const status = working(titlesOf(routing.length > 0 ? routing : agents), {
    stats: computeStats(recentLedger(examination), periodOf({})),
    isOff: routing.length === 0,
  });
  const warnings = checks.filter(({ status }) => status === "warn").length;
  if (warnings > 0) status.next.unshift(step("doctor", `see ${counted(warnings, "warning")}`));
  return status;
}

const PAINTS = {
  broken: style.red,
  not_set_up: String,
  unfinished: style.yellow,
  off: style.yellow,
  waiting: String,
  routing: style.green,
};

/** Plain `downshift`: the outcome of `doctor`'s checks in a few lines, with the same access. */
export const command = defineCommand({
  help: "Usage: downshift [--json]",
  flags: { json: { type: "boolean" } },
  access: doctor.access,
  gather: beginExamination,
  async run({ flags }, examination) {
    const status = statusOf(examination, await runChecks(examination));
    if (flags.json) return printJson({ version: VERSION, ...status });
    const steps = [...status.next, step("help", "list the commands")];
    print(
      title(VERSION),
      "",
      style.bold(PAINTS[status.state](status.headline)),
      ...status.details,
      "",
      "Next:",
      ...columns(steps.map(({ command, purpose }) => [style.cyan(command), purpose])),
    );
  },
});
