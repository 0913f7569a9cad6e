// Usage: deno task test:harness [--latest] [test files and `deno test` flags]
import { installHarnesses } from "./binaries.ts";
import { isolated } from "./isolation.ts";

if (Deno.build.os !== "linux" || Deno.build.arch !== "x86_64") {
  throw new Error(
    "The harness tests need Linux on x64, for its network namespaces and the binaries",
  );
}
const args = Deno.args.filter((arg) => arg !== "--latest");
const files = args.some((arg) => arg.startsWith("tests/")) ? [] : ["tests/harness"];
await installHarnesses({ latest: Deno.args.includes("--latest") });

const test = [Deno.execPath(), "test", "-A", "--no-check", "--cached-only", ...files, ...args];
const { code } = await new Deno.Command("unshare", { args: isolated(test) }).spawn().status;
Deno.exit(code);
