// Usage: deno task stage-release TAG DOWNLOAD_URL
// Completes dist/release, which already holds the archives, with checksums and the installers.
import { join } from "node:path";
import { VERSION } from "../system/version.ts";
import { writeChecksums } from "./checksums.ts";
import { RELEASE, ROOT } from "./run.ts";

const [tag, url = ""] = Deno.args;
if (tag !== `v${VERSION}`) {
  throw new RangeError(`The tag "${tag}" is not v${VERSION}, this version`);
}
// The address is written into scripts, between quotes.
if (!/^(https|file):\/\/[\w./%-]+$/.test(url)) {
  throw new TypeError(`"${url}" is not a plain address`);
}

writeChecksums(RELEASE);
for (const name of ["install.sh", "install.ps1"]) {
  const script = Deno.readTextFileSync(join(ROOT, ".github", "installers", name));
  Deno.writeTextFileSync(join(RELEASE, name), script.replace("@RELEASE_URL@", url), {
    mode: 0o755,
  });
}
console.log(`Staged ${tag} in dist/release`);
