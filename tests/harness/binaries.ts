import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { harnessNamed } from "../../adapters/mod.ts";
import { ROOT, run } from "../../src/tasks/run.ts";

const CACHE = Deno.env.get("HARNESS_CACHE") ?? join(ROOT, "dist", "harnesses");

/** Each harness's npm package, and where its Linux x64 binary lands. */
const PACKAGES = {
  "claude-code": ["@anthropic-ai/claude-code", "@anthropic-ai/claude-code-linux-x64/claude"],
  "codex": ["@openai/codex", "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"],
  "opencode": ["opencode-ai", "opencode-linux-x64/bin/opencode"],
  "copilot": ["@github/copilot", "@github/copilot-linux-x64/copilot"],
  "grok": ["@xai-official/grok-linux-x64", "@xai-official/grok-linux-x64/bin/grok"],
  "kilo": ["@kilocode/cli-linux-x64", "@kilocode/cli-linux-x64/bin/kilo"],
};

export function harnessBinary(harness) {
  return join(CACHE, "node_modules", PACKAGES[harness][1]);
}

/** Installs the version that each adapter declares as tested, or the newest, unless it is there. */
export async function installHarnesses({ latest }) {
  const missing = Object.entries(PACKAGES).flatMap(([harness, [name]]) => {
    const version = latest ? "latest" : harnessNamed(harness).capabilities.testedVersion;
    const manifest = join(CACHE, "node_modules", name, "package.json");
    const installed = existsSync(manifest) && JSON.parse(Deno.readTextFileSync(manifest)).version;
    return installed === version ? [] : [`${name}@${version}`];
  });
  if (missing.length > 0) {
    console.log(`Installing ${missing.join(", ")}`);
    await run("npm", [
      "install",
      "--ignore-scripts",
      "--save-exact",
      "--prefix",
      CACHE,
      ...missing,
    ]);
  }
  // Grok's install script, which would unpack it, also writes to the home.
  const grok = harnessBinary("grok");
  if (existsSync(grok)) return;
  writeFileSync(grok, brotliDecompressSync(readFileSync(`${grok}.br`)), { mode: 0o755 });
}
