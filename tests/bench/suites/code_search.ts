import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Scratch } from "../../support/scratch.ts";
import { interleave, printTimings } from "../measure.ts";

export const title = "a prompt through `dci hook`, as a fresh process with change detection";

const FILES_IN_FOLDER = 10;
const FUNCTIONS_IN_FILE = 24;
const SYLLABLES = "ba de fi go ku la me ni po ru sa te vi wo zu cha dre fli gro plu".split(" ");

/** Makes a seeded source of words, a few of them common and most of them rare. */
function wordSource() {
  let seed = 1;
  return () => {
    seed = Math.imul(seed, 1664525) + 1013904223 >>> 0;
    const rank = Math.floor(20_000 ** (seed / 2 ** 32));
    return Array.from((rank + 400).toString(20), (digit) => SYLLABLES[parseInt(digit, 20)]).join(
      "",
    );
  };
}

/** Writes TypeScript files of about 6 KB. Returns one file's path, and a prompt that it answers. */
function writeProject(root, count) {
  const word = wordSource();
  const name = () => word() + word().replace(/^./, (first) => first.toUpperCase());
  const yesterday = new Date(Date.now() - 86_400_000);
  writeFileSync(join(root, ".gitignore"), "dist/\n*.log\ncoverage\n/tmp\n**/*.cache\n");
  let sample;
  for (let at = 0; at < count; at++) {
    const group = Math.floor(at / FILES_IN_FOLDER);
    const folder = join(root, `package${Math.floor(group / 20)}`, `module${group}`);
    const names = Array.from({ length: FUNCTIONS_IN_FILE }, name);
    const functions = names.map((own) =>
      `/** Gives the ${word()} of a ${word()}, unless its ${word()} is empty. */
export function ${own}(input: Input, options: Options): Result {
  const value = ${name()}(input.${word()}, options);
  if (!value) throw new Error("no value");
  return { ...input, value };
}\n`
    );
    const path = join(folder, `${word()}_${at}.ts`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, functions.join("\n"));
    for (const written of [path, folder]) utimesSync(written, yesterday, yesterday);
    sample = {
      path,
      prompt: `Why does ${names[0]} throw when the ${word()} of a ${word()} is empty?`,
    };
  }
  return sample;
}

async function timeProject(count, rounds) {
  using scratch = new Scratch();
  const { path, prompt } = writeProject(scratch.project, count);
  scratch.write("project/.downshift/dci.json", {});
  const send = async (prompt) => {
    const { stdout } = await scratch.run(["dci", "hook", "codex"], { stdin: { prompt } });
    return stdout.includes("additionalContext");
  };
  const mustFind = async (prompt) => {
    if (!await send(prompt)) throw new Error(`No context came for: ${prompt.slice(0, 80)}`);
  };

  const cold = [];
  for (let isAnswered = false; !isAnswered;) {
    if (cold.length === 100) throw new Error(`No context came in 100 prompts at ${count} files`);
    const start = performance.now();
    isAnswered = await send(prompt);
    cold.push(Math.round(performance.now() - start));
  }
  await scratch.run(["dci", "enable"]);

  const longPrompt = `${prompt}\n${Deno.readTextFileSync(path)}`;
  const timings = await interleave({
    "chatter": () => send("thanks, commit that"),
    "warm": () => mustFind(prompt),
    "warm, 6 KB prompt": () => mustFind(longPrompt),
  }, { rounds });
  const edited = await interleave({
    "one file edited": () => {
      appendFileSync(path, "// edited\n");
      return mustFind(prompt);
    },
  }, { rounds });
  console.log(
    `${count} files. From cold, prompt ${cold.length} got context; the slowest took ${
      Math.max(...cold)
    } ms.`,
  );
  printTimings({ ...timings, ...edited });
  console.log();
}

export async function run({ quick }) {
  for (const count of [2_000, 20_000]) {
    await timeProject(quick ? count / 10 : count, quick ? 10 : 30);
  }
}
