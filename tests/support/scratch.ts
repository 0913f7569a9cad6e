import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { locateState } from "../../src/store/locations.ts";
import { State } from "../../src/store/state.ts";
import { launcherPath } from "../../src/tasks/launcher.ts";
import { ROOT } from "../../src/tasks/run.ts";

export const DOWNSHIFT = launcherPath(join(ROOT, "dist"));

/** The reference data that some checks use when it lies beside the checkout. */
export const SHARED = join(ROOT, "..", "shared");

const asText = (value) => typeof value === "string" ? value : JSON.stringify(value);

/**
 * A throwaway home with a project in it, and the default state directory. Programs run in it see
 * only `env`, which turns the control group off. Declare it with `using` to have it deleted.
 */
export class Scratch {
  home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "downshift-" }));
  project = join(this.home, "project");
  stateDirectory = join(this.home, ".downshift");
  env = { HOME: this.home, PATH: "/usr/bin:/bin", DOWNSHIFT_CONTROL_SHARE: "0" };

  constructor(env = {}) {
    Object.assign(this.env, env);
    mkdirSync(this.project);
  }

  /** The `Environment` and `State` for calling product code in this process. */
  getEnv = (name) => this.env[name] || undefined;
  get state() {
    return new State(locateState(this.getEnv));
  }

  path(relative) {
    return join(this.home, relative);
  }

  /** Writes text, or anything else as JSON, under the home. Returns the full path. */
  write(relative, content) {
    mkdirSync(dirname(this.path(relative)), { recursive: true });
    writeFileSync(this.path(relative), asText(content));
    return this.path(relative);
  }

  read(relative) {
    return readFileSync(this.path(relative), "utf8");
  }

  /** Starts the built executable, or another `program`, with piped stdio. */
  spawn(args, { env = {}, cwd = this.project, program = DOWNSHIFT } = {}) {
    return new Deno.Command(program, {
      args,
      cwd,
      clearEnv: true,
      env: { ...this.env, ...env },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  }

  /** Runs it to its end. `stdin` is text, or anything else as JSON. */
  async run(args, { stdin = "", ...options } = {}) {
    const child = this.spawn(args, options);
    // The program may exit without reading all of its input.
    const fed = new Blob([asText(stdin)]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, stdout, stderr } = await child.output();
    await fed;
    const text = (bytes) => new TextDecoder().decode(bytes);
    return { code, stdout: text(stdout), stderr: text(stderr) };
  }

  /** The records of the event log, or those with one outcome. */
  events(outcome) {
    if (!existsSync(this.path(".downshift/events.jsonl"))) return [];
    return this.read(".downshift/events.jsonl").split("\n").filter(Boolean)
      .map((line) => JSON.parse(line))
      .filter((event) => !outcome || event.outcome === outcome);
  }

  /** The name and content of every file in the state directory, as one text. */
  storedText() {
    return readdirSync(this.stateDirectory, { recursive: true, withFileTypes: true })
      .map((entry) =>
        `${entry.name}\n${entry.isFile() ? readFileSync(join(entry.parentPath, entry.name)) : ""}`
      )
      .join("\n");
  }

  [Symbol.dispose]() {
    rmSync(this.home, { recursive: true, force: true });
  }
}
