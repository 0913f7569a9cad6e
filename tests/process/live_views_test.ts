import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ended, jsonLines, moved, usage } from "../support/events.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";

const TMUX = "/usr/bin/tmux";
const ignore = !existsSync(TMUX);

/** Runs a live view in a terminal of its own, between two printouts of the terminal's modes. */
async function openTerminal(scratch, command) {
  const tmux = async (...args) =>
    (await scratch.run(["-u", "-S", scratch.path("tmux"), ...args], { program: TMUX })).stdout;
  const script = `stty -g >before; sh -c 'echo $$ >pid; exec "$0" ${command} --interval 200ms' "$0"
    echo "exit $?"; stty -g >after; echo done; read line`;
  await tmux("new-session", "-d", "-x", "40", "-y", "14", "sh", "-c", script, DOWNSHIFT);
  return {
    tmux,
    async shows(pattern) {
      let screen;
      for (let tries = 0; tries < 400; tries++) {
        screen = await tmux("capture-pane", "-p");
        if (pattern.test(screen)) return screen;
        await sleep(50);
      }
      assert.match(screen, pattern);
    },
    async assertRestored() {
      assert.equal((await this.shows(/done/)).trim(), "exit 0\ndone");
      assert.equal(
        await tmux("display", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}"),
        "011\n",
      );
      assert.equal(scratch.read("project/after"), scratch.read("project/before"));
    },
    [Symbol.asyncDispose]: () => tmux("kill-server"),
  };
}

Deno.test("watch follows the log, and restores the terminal on q", { ignore }, async () => {
  using scratch = new Scratch();
  await using terminal = await openTerminal(scratch, "watch");
  await terminal.shows(/No subagent has been recorded/);
  const log = scratch.write(".downshift/events.jsonl", jsonLines([moved("a")]));
  await terminal.shows(/1 +haiku +… +running/);
  appendFileSync(log, jsonLines([ended("a"), usage("a")]));
  await terminal.shows(/1 +haiku +✓ +1k/);
  await terminal.tmux("send-keys", "q");
  await terminal.assertRestored();
});

Deno.test("dsmon restores the terminal when it is terminated", { ignore }, async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/events.jsonl", jsonLines([moved("a"), usage("a")]));
  await using terminal = await openTerminal(scratch, "dsmon");
  await terminal.shows(/work +█+ +100%.*╯/s);
  Deno.kill(Number(scratch.read("project/pid")), "SIGTERM");
  await terminal.assertRestored();
});
