import { Titles } from "../../ledger/titles.ts";
import { defineCommand } from "../shared/command.ts";
import { LOG_ACCESS } from "../shared/log_flags.ts";
import { withTitles } from "../shared/title_access.ts";
import { followSession, LIVE_FLAGS, LIVE_HELP } from "./follow.ts";
import { sessionView } from "./view.ts";

export const command = defineCommand({
  help: `Usage: downshift watch [--session ID] [--interval TIME] [--once] [--events PATH]...

Redraws the tree of \`downshift session\` as subagents start and end. It moves to whichever session
spawned last. Press q to quit.

Flags:
${LIVE_HELP}

Examples:
  downshift watch
  downshift watch --session 3f9a1c2e --interval 500ms`,
  flags: LIVE_FLAGS,
  access: withTitles(LOG_ACCESS),
  gather: ({ env }) => Titles.load(env),
  run: (call, titles) =>
    followSession(call, (frame) => sessionView(frame.session, frame), { titles }),
});
