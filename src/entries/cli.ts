import { runCli } from "../commands/run_cli.ts";

// Each missing file is an exception, and no stack is ever printed.
Error.stackTraceLimit = 0;
await runCli(Deno.args);
