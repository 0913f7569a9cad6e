import { run } from "./run.ts";
import { sourceFiles } from "./source_files.ts";

const files = sourceFiles();
await run(Deno.execPath(), ["check", "--quiet", ...files]);
console.log(`Type-checked ${files.length} files`);
