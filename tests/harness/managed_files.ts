import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { assertIsolated } from "./isolation.ts";

/**
 * Adds files under `/etc`, for this mount namespace alone, through an overlay in a scratch home.
 * Declare it with `using` to take them away.
 */
export function managedFiles(scratch, files) {
  assertIsolated();
  const layer = Deno.makeTempDirSync({ dir: scratch.home });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(`${layer}/${name}`), { recursive: true });
    writeFileSync(
      `${layer}/${name}`,
      typeof content === "string" ? content : JSON.stringify(content),
    );
  }
  execFileSync("mount", ["-t", "overlay", "overlay", "-o", `ro,lowerdir=${layer}:/etc`, "/etc"]);
  return { [Symbol.dispose]: () => execFileSync("umount", ["--lazy", "/etc"]) };
}

/** Runs `doctor`, and gives the text of its failures for one harness. */
export async function failures(scratch, harness) {
  const { checks } = JSON.parse((await scratch.run(["doctor", "--json"])).stdout);
  return checks.filter(({ check, status }) =>
    status === "fail" && [harness, "hooks"].includes(check)
  )
    .map(({ message, fix }) => `${message} ${fix}`).join("\n");
}
