import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { run } from "../../../src/tasks/run.ts";
import { ClaudeHome } from "../../harness/claude-code/claude.ts";
import { assertIsolated } from "../../harness/isolation.ts";

const SYSTEM = Deno.env.get("SystemRoot");

/** conda-forge's Node, PowerShell and tar. */
export const TOOLS = "C:\\conda";

/**
 * Names that a profile may have. None has both `%` and a letter beyond ASCII, since wine's cmd, unlike
 * Windows', expands what `%~dp0` gives a second time.
 */
export const USERS = ["José Müller", "李&O'Neil (x86)!", "100% R&D"];

/** A scratch Windows profile. Git Bash or a company may point `HOME` elsewhere, as it is here. */
export class WindowsHome extends ClaudeHome {
  constructor({ user = USERS[0], prefix = `${user}/.local` } = {}) {
    super();
    this.top = this.home;
    this.otherHome = this.path("elsewhere");
    this.prefix = this.path(prefix);
    this.program = this.path(`${prefix}/lib/downshift/downshift.cmd`);
    this.home = this.path(user);
    for (const folder of [this.otherHome, this.home]) mkdirSync(folder);
    delete this.env.CLAUDE_CONFIG_DIR;
    Object.assign(this.env, {
      HOME: this.otherHome,
      USERPROFILE: this.home,
      LOCALAPPDATA: this.path("AppData/Local"),
      APPDATA: this.path("AppData/Roaming"),
      TEMP: this.env.TMPDIR,
      PATH: `${SYSTEM}\\system32`,
      OS: "Windows_NT",
      PATHEXT: ".COM;.EXE;.BAT;.CMD",
      SystemRoot: SYSTEM,
      ComSpec: `${SYSTEM}\\system32\\cmd.exe`,
    });
  }

  /** Runs what `deno task install` does. */
  install() {
    const script = ["src/tasks/install.ts", "--prefix", this.prefix];
    return run(Deno.execPath(), ["run", "-A", "--cached-only", ...script]);
  }

  spawn(args, { program = this.program, ...options } = {}) {
    return super.spawn(args, { program, ...options });
  }

  /** Runs the installed copy, which must succeed, and gives its output. */
  async downshift(...args) {
    const { code, stdout, stderr } = await this.run(args);
    assert.equal(code, 0, stderr + stdout);
    return stdout;
  }

  /** Hands a hook's command line to cmd, word for word, as a harness does. */
  async hook(command, { stdin, cwd = this.project }) {
    const child = new Deno.Command(this.env.ComSpec, {
      args: ["/d", "/s", "/c", `"${command}"`],
      windowsRawArguments: true,
      cwd,
      clearEnv: true,
      env: this.env,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const fed = new Blob([JSON.stringify(stdin)]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, stdout } = await child.output();
    await fed;
    return { code, stdout: new TextDecoder().decode(stdout).trim() };
  }

  /** Runs PowerShell 7, which under wine starts only with a console of its own. */
  powershell(args, { env, stdin } = {}) {
    const words = ["-NoProfile", "-NonInteractive", ...args];
    const { status, stdout, stderr } = spawnSync(`${TOOLS}\\powershell\\pwsh.exe`, words, {
      cwd: this.project,
      env: { ...this.env, POWERSHELL_TELEMETRY_OPTOUT: "1", ...env },
      input: JSON.stringify(stdin ?? ""),
      encoding: "utf8",
      windowsHide: true,
    });
    return { code: status, stdout, stderr: stripVTControlCharacters(stderr) };
  }

  claude(args, options) {
    assertIsolated();
    return this.run(args, { ...options, program: Deno.env.get("CLAUDE_EXE") });
  }

  [Symbol.dispose]() {
    // Windows cannot delete a program that is still ending, and the whole drive is thrown away.
  }
}
