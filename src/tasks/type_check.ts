import { run, sourceFiles } from "./run.ts";

const files = sourceFiles();
await run(Deno.execPath(), ["check", "--quiet", ...files]);
console.log(`Type-checked ${files.length} files`);
