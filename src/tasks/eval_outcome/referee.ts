// Runs with no permissions. It prints the token only once the check has run to its end, so an
// answer that exits early, or prints something hopeful, has not passed.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";

const { token, answer, check } = await new Response(Deno.stdin.readable).json();
const proof = new TextEncoder().encode(token);
const write = Deno.stdout.writeSync.bind(Deno.stdout);
const exit = Deno.exit;

// Unlike a static import, importing this URL leaves the module's own imports subject to permissions.
const toUrl = (source: string) =>
  `data:application/typescript;base64,${Buffer.from(source).toString("base64")}`;

Object.freeze(assert);
const { default: runCheck } = await import(toUrl(check));
await runCheck(await import(toUrl(answer)));
write(proof);
exit(0);
