import { LOG_ACCESS } from "../../reports/log_flags.ts";
import { followSession, LIVE_FLAGS, LIVE_HELP } from "../../reports/session/follow.ts";
import { monitorView } from "../../reports/terminal/monitor_view.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  help: `Usage: downshift dsmon [--session ID] [--interval TIME] [--once] [--events PATH]...

A small read-only panel for a corner of your screen: the latest session's counts, the share of its
tokens that ran on cheaper models, and its last few subagents. Press q to quit.

Flags:
${LIVE_HELP}

Examples:
  downshift dsmon
  tmux split-window -h -l 48 downshift dsmon`,
  flags: LIVE_FLAGS,
  access: LOG_ACCESS,
  run: (call) => followSession(call, monitorView),
});
