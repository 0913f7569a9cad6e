import { assertIsolated } from "./isolation.ts";

/** Makes a server-sent-event response. Each event is `{ name?, data }`; `data` is text or JSON. */
export function eventStream(events) {
  const encode = ({ name, data }) =>
    `${name ? `event: ${name}\n` : ""}data: ${
      typeof data === "string" ? data : JSON.stringify(data)
    }\n\n`;
  return new Response(events.map(encode).join(""), {
    headers: { "content-type": "text/event-stream" },
  });
}

/** Makes the response of an API that refuses a request. */
export function refusal(status, message = "refused by the mock") {
  return Response.json({ error: { message } }, { status });
}

/** Serves a model API on loopback, under `url`. Declare it with `await using` to have it stopped. */
export function serveMock(handle) {
  assertIsolated();
  const stop = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} },
    handle,
  );
  return {
    url: `http://127.0.0.1:${server.addr.port}/v1`,
    async [Symbol.asyncDispose]() {
      stop.abort();
      await server.finished;
    },
  };
}
