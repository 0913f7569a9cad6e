import { createHash } from "node:crypto";
import { join } from "node:path";

/** Writes `SHA256SUMS` for the archives in a folder, in the format of `sha256sum`. */
export function writeChecksums(folder: string): void {
  const lines = Array.from(Deno.readDirSync(folder), ({ name }) => name)
    .filter((name) => /\.(tar\.gz|tgz)$/.test(name))
    .sort()
    .map((name) =>
      `${
        createHash("sha256").update(Deno.readFileSync(join(folder, name))).digest("hex")
      }  ${name}\n`
    );
  Deno.writeTextFileSync(join(folder, "SHA256SUMS"), lines.join(""));
}
