import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { LISTING, LOOK_UP } from "../../support/tasks.ts";
import { harnessBinary } from "../binaries.ts";
import { delegate, routeOf } from "./claude.ts";
import { call, serveMessages } from "./messages_api.ts";
import {
  assertExported,
  decisions,
  OPUS,
  SONNET,
  testBothWays,
  testVia,
  until,
} from "./ways_in.ts";

const LEAD = "Lead the team.";
const teammate = (task, fields = {}) =>
  delegate(task, {
    name: "scout",
    subagent_type: undefined,
    run_in_background: undefined,
    ...fields,
  });

/**
 * Teams exist only in a terminal, so this runs a session in a tmux server of its own, until the log
 * has some number of `ends`. Gives the teammates' requests as `children`.
 */
async function lead(home, { parent, ends = 1, mode = "in-process" }) {
  const isLead = ({ body, text }) => body.tools?.length > 0 && text.includes(LEAD);
  let step = 0;
  await using api = serveMessages(async (request) => {
    const scripted = isLead(request) && parent[step++];
    return scripted ? { blocks: typeof scripted === "function" ? await scripted() : scripted } : {};
  });
  home.write(".claude/.claude.json", {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [home.project]: { hasTrustDialogAccepted: true } },
  });
  const env = {
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: api.origin,
    CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1",
    SHELL: "/bin/sh",
  };
  const tmux = (...args) => home.run(["-S", home.path("tmux"), ...args], { program: "tmux", env });
  const flags = ["--model", "opus", "--permission-mode", "default", "--teammate-mode", mode];
  await tmux("new-session", "-d", "-x", "200", harnessBinary("claude-code"), LEAD, ...flags);
  await until(() => home.events("usage").length >= ends);
  const panes = (await tmux("list-panes", "-a", "-F", "#{pane_pid}")).stdout.trim().split("\n");
  await tmux("kill-server");
  await until(() => !panes.some((pid) => existsSync(`/proc/${pid}/cwd`)));
  return {
    children: api.requests.filter((request) => request.body.tools?.length > 0 && !isLead(request)),
  };
}

testBothWays("a teammate goes no lower than mid, and each of its messages counts", async (home) => {
  const followUp = async () => {
    await until(() => home.events("usage").length > 0);
    return [call("SendMessage", { to: "scout", summary: "More", message: LISTING.prompt })];
  };
  const run = await lead(home, { parent: [[teammate(LOOK_UP)], followUp], ends: 2 });
  assert.deepEqual(run.children.map(routeOf), [SONNET, SONNET]);
  assert.equal((await assertExported(home, run)).downshifted, 1);
});

testVia("mod", "a teammate's role needs no definition, and a pinned one is kept", async (home) => {
  home.write(".claude/agents/deep.md", "---\nname: deep\ndescription: d\nmodel: opus\n---\nLook.");
  const calls = [
    teammate(LOOK_UP, { subagent_type: "researcher" }),
    teammate(LOOK_UP, { name: "pinned", subagent_type: "deep" }),
    teammate(LOOK_UP, { name: "named", model: "opus" }),
  ];
  const { children } = await lead(home, { parent: [calls], ends: 3 });
  const byName = children.map((request) => [request.agentId.split("@")[0], routeOf(request)]);
  assert.deepEqual(Object.fromEntries(byName), { scout: SONNET, pinned: OPUS, named: OPUS });
  assert.equal(decisions(home).length, 3);
});

testVia("mod", "a teammate in a pane moves, and reports its own tokens", async (home) => {
  const run = await lead(home, { parent: [[teammate(LOOK_UP)]], mode: "tmux" });
  assert.deepEqual(run.children.map(routeOf), [SONNET]);
  assert.deepEqual((await assertExported(home, run)).child_status, { completed: 1 });
});
