import assert from "node:assert/strict";
import { ResidentClient } from "./resident_client.ts";

/** Makes a client whose processes the test plays. */
function scripted(deadlineMs = 60_000) {
  const processes = [];
  const client = new ResidentClient((events) => {
    const process = { ...events, lines: [], stopped: false, ended: false };
    processes.push(process);
    return {
      write: (line) => process.lines.push(line),
      endInput: () => process.ended = true,
      stop: () => process.stopped = true,
    };
  }, { deadlineMs });
  return { client, processes };
}

Deno.test("ResidentClient pairs answers with requests in order, through one process", async () => {
  const { client, processes } = scripted();
  const answers = [client.ask({ text: "a\nb" }), client.ask({})];
  assert.deepEqual(processes.map(({ lines }) => lines), [['{"text":"a\\nb"}\n', "{}\n"]]);
  processes[0].onLine("1");
  processes[0].onLine("2");
  assert.deepEqual(await Promise.all(answers), [1, 2]);
});

Deno.test("ResidentClient never gives a late answer to the next request", async () => {
  const { client, processes } = scripted(1);
  assert.equal(await client.ask({}), undefined);
  assert.ok(processes[0].stopped);
  const next = client.ask({});
  processes[0].onLine('"late"');
  processes[0].onEnd();
  processes[1].onLine('"fresh"');
  assert.equal(await next, "fresh");
});

Deno.test("ResidentClient gives up on every waiting request when a line is garbled", async () => {
  const { client, processes } = scripted();
  const answers = [client.ask({}), client.ask({})];
  processes[0].onLine("warning: not JSON");
  assert.deepEqual(await Promise.all(answers), [undefined, undefined]);
});

Deno.test("ResidentClient rests after three failures in a row", async () => {
  const { client, processes } = scripted(1);
  for (let count = 0; count < 5; count++) await client.ask({});
  assert.equal(processes.length, 3);
});

Deno.test("ResidentClient gives undefined when no process can be started", async () => {
  const client = new ResidentClient(() => assert.fail("cannot start"), { deadlineMs: 1 });
  assert.equal(await client.ask({}), undefined);
});

Deno.test("ResidentClient.close() waits for the answer that is due", async () => {
  const { client, processes } = scripted();
  const order = [];
  client.ask({}).then(() => order.push("answered"));
  const closed = client.close().then(() => order.push("closed"));
  await new Promise((resolve) => setTimeout(resolve));
  assert.ok(processes[0].ended);
  processes[0].onLine("{}");
  await closed;
  assert.deepEqual(order, ["answered", "closed"]);
});
