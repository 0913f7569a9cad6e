import { verificationOf } from "../../../src/core/checks/verification.ts";
import { NoticeBatch } from "../../../src/harness/notices.ts";
import { withDeadline } from "../../../src/system/deadline.ts";
import { type Connect, ResidentClient } from "../../shared/resident_client.ts";
import type { Answer, ChildDone } from "../envelope.ts";
import { Children, type ChildTurn } from "./children.ts";
import { codeContext } from "./code_context.ts";
import type { Hooks, Host, ModelChoice, UserMessage } from "./host.ts";
import { type HostSettings, hostSettings, splitModelName } from "./inventory.ts";
import { policyFiles } from "./project_files.ts";
import { spawnRequest } from "./spawn_request.ts";

/** For OpenCode's own answers, and then again for Downshift's, which may have to start first. */
const DEADLINE_MS = 3000;

/** Swallows a hook's failure, which OpenCode would turn into a failed prompt, task or tool call. */
function failingOpen<Args extends unknown[]>(hook: (...args: Args) => Promise<void>) {
  return (...args: Args) => hook(...args).catch(() => {});
}

/** Makes the plugin's hooks. They forward facts and apply answers, and decide nothing. */
export function createHooks(host: Host, run: (args: string[]) => Connect): Hooks {
  const { client, directory } = host;
  const resident = new ResidentClient(run(["resident"]), { deadlineMs: DEADLINE_MS });
  const children = new Children();
  let settings: Promise<HostSettings> | undefined;

  const notices = new NoticeBatch();
  const toast = (notice: string | undefined) =>
    notices.add(notice, {
      show: failingOpen(async (message: string) => {
        await client.tui.showToast({ body: { message, variant: "info" } });
      }),
      after(ms, run) {
        const timer = setTimeout(run, ms);
        return { cancel: () => clearTimeout(timer) };
      },
    });

  async function report(done: ChildDone): Promise<void> {
    toast((await resident.ask<Answer>(done))?.notice);
  }

  async function route(turn: ChildTurn, prompt: { message: UserMessage; chosen?: ModelChoice }) {
    const { ids, call } = turn;
    if (!call) return;
    turn.call = undefined;
    settings ??= hostSettings(client);
    const request = await withDeadline(
      spawnRequest({ ids, call, ...prompt }, { client, directory, settings }),
      AbortSignal.timeout(DEADLINE_MS),
    );
    const answer = await resident.ask<Answer>({ ...request, policies: policyFiles(directory) });
    // A model that OpenCode does not know would fail the task.
    if (answer?.action === "route") {
      if (!request.models?.some(({ id }) => id === answer.model)) return;
      prompt.message.model = { ...splitModelName(answer.model), variant: answer.variant };
    }
    toast(answer?.notice);
  }

  return {
    event: failingOpen(async ({ event }) => {
      // OpenCode does not wait for this hook, so a child must be linked before any `await`.
      const done = children.observe(event);
      if (done) await report(done);
    }),

    "chat.message": failingOpen(async ({ model: chosen }, prompt) => {
      const turn = children.turnOf(prompt.message.sessionID);
      if (turn) return await route(turn, { message: prompt.message, chosen });
      // Both get ready while the parent thinks, so that no spawn waits for them.
      resident.start();
      settings = hostSettings(client);
      const connect = run(["dci", "hook"]);
      const part = await codeContext(prompt, { cwd: directory, connect, client });
      if (part) prompt.parts.push(part);
    }),

    "tool.execute.after": failingOpen(async ({ tool, sessionID, args }, result) => {
      if (tool !== "bash") return;
      const { output, metadata } = result;
      const shell = { command: args.command, output, failed: metadata.exit !== 0 };
      const turn = children.turnOf(sessionID);
      if (turn) turn.verification = verificationOf(shell) ?? turn.verification;
      const answer = await resident.ask<{ output?: unknown }>({ service: "compact", ...shell });
      if (typeof answer?.output === "string") result.output = answer.output;
    }),

    dispose: failingOpen(async () => {
      for (const done of children.abandon()) resident.ask(done);
      await resident.close();
      notices.flush();
    }),
  };
}
