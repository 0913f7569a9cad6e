import { computeStats } from "../../reports/figures/stats.ts";
import { readHistory } from "../../reports/history/read_history.ts";
import { DAYS_FLAG, EVENTS_FLAG, LOG_ACCESS, logsOf, periodOf } from "../../reports/log_flags.ts";
import { exportStats } from "../../reports/stats_export.ts";
import { printJson } from "../../terminal/print.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  help: "Usage: downshift stats --export [--days=30] [--events=PATH]...",
  flags: { ...EVENTS_FLAG, ...DAYS_FLAG, export: { type: "boolean" } },
  access: LOG_ACCESS,
  run(call) {
    const period = periodOf(call.flags);
    printJson(exportStats(computeStats(readHistory(call.state, logsOf(call)), period)));
  },
});
