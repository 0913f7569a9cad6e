import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { backdate, writeProject } from "../support/project_files.ts";
import { Scratch } from "../support/scratch.ts";

const PROMPT = "Where is postLedger, and its database password?";
const CODE = "export function postLedger() {}\n";
const LEDGERS = { ".downshift/dci.json": {}, "src/open.ts": CODE, "customers/acme/book.ts": CODE };
const OPEN = ["src/open.ts"];

async function block(scratch, { harness = "claude-code", cwd = scratch.project, prompt = PROMPT }) {
  const { stdout } = await scratch.run(["dci", "hook", harness], { stdin: { prompt, cwd } });
  return JSON.parse(stdout).hookSpecificOutput?.additionalContext ?? "";
}

const listed = async (scratch, options = {}) =>
  ((await block(scratch, options)).match(/(?<=^- ).*/gm) ?? []).filter((path) => /\.ts$/.test(path))
    .sort();

/** All that an agent can get from the commands, and all that is stored. */
async function everythingElse(scratch) {
  let text = "";
  for (const args of [["inspect", PROMPT], ["impact", "postLedger"], ["status"]]) {
    const { code, stdout, stderr } = await scratch.run(["dci", ...args, "--json"]);
    assert.equal(code, 0, stderr);
    text += stdout;
  }
  return text + scratch.storedText();
}

function git(scratch, ...args) {
  const identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"];
  const env = { ...scratch.env, PATH: Deno.env.get("PATH") };
  execFileSync("git", [...identity, ...args], { cwd: scratch.project, env, stdio: "pipe" });
}

Deno.test("no value, literal or comment is shown or stored, in any kind of file", async () => {
  for (
    const files of [
      {
        "database.yml": "postLedger:\n  password: tulip\n",
        "Makefile": "postLedger DATABASE_PASSWORD = tulip\n",
        "run.sh": "postLedger <<END\ndatabase password tulip\nEND\n",
        "notes.md": "The database password of postLedger is tulip.\n",
      },
      {
        "a.ts": "function postLedger(password = 'tulip', pin = 7777777) { // tulip\n/tulip/ }",
        "b.ts": "const database = `\nclass tulip {\n  postLedger(password)\n`;",
        "c.py": 'def postLedger():\n  """\n  def tulip(database, password): postLedger\n  """',
        "d.rs": 'fn postLedger() { r#"\nfn tulip(database, password)\n"# }',
      },
    ]
  ) {
    using scratch = new Scratch();
    writeProject(scratch, { ".downshift/dci.json": {}, ...files });
    const text = await block(scratch, {});
    assert.match(text, /^- (?:database.yml|a.ts)$/m);
    assert.doesNotMatch(text + await everythingElse(scratch), /tulip|7777777/);
  }
});

Deno.test("no line of a generated configuration file appears in a search block", async () => {
  const form = fc.constantFrom(
    (key, value) => `${key}: ${value}`,
    (key, value) => `${key} = "${value}"`,
    (key, value) => `export ${key}=${value}`,
    (key, value) => `  "${key}": "${value}",`,
    (key, value) => `<${key}>${value}</${key}>`,
    (key, value) => `${key}: |\n  class ${value} {`,
    (key, value) => `${key},${value}`,
  );
  const key = fc.constantFrom("password", "postLedger", "database_url", "LEDGER_PIN");
  const setting = fc.tuple(form, key, fc.stringMatching(/^zq[a-zA-Z\d]{4,20}$/));
  const extension = fc.constantFrom(
    ..."yml json toml ini env xml csv properties tf conf".split(" "),
  );
  using scratch = new Scratch();
  await fc.assert(
    fc.asyncProperty(
      extension,
      fc.array(setting, { minLength: 1 }),
      async (extension, settings) => {
        const content = settings.map(([form, key, value]) => form(key, value)).join("\n");
        const name = `database.${extension}`;
        writeProject(scratch, { ".downshift/dci.json": {}, [name]: content });
        const text = await block(scratch, { prompt: `${PROMPT} See the ledger pin in ${name}` });
        rmSync(`${scratch.project}/${name}`);
        assert.ok(text.includes(`- ${name}\n`));
        assert.doesNotMatch(text, /zq/);
        assert.deepEqual(content.split("\n").filter((line) => text.includes(line.trim())), []);
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("each form of rule, in each harness's settings, hides a file at once", async () => {
  using scratch = new Scratch();
  backdate(writeProject(scratch, { ...LEDGERS, ".git/HEAD": "" }));
  symlinkSync("customers", `${scratch.project}/clients`);
  symlinkSync(scratch.project, scratch.path("link"));
  const deny = (rule) => ({ permissions: { deny: [rule] } });
  const profile = (entry) => `[permissions.work.filesystem]\n":root" = "deny"\n${entry}`;
  const contents = 'permissions.filesystem.deny_read = ["/**/acme"]';
  const cases = {
    "claude-code": [
      ["project/.claude/settings.json", deny("Read(./customers/**)")],
      ["project/.claude/settings.json", deny("Read(/customers)")],
      ["project/.claude/settings.json", deny("Read(./clients/**)")],
      ["project/.claude/settings.json", `\ufeff${JSON.stringify(deny("Read(Book.*)"))}\r\n`],
      ["project/.claude/settings.json", { sandbox: { filesystem: { denyRead: ["./customers"] } } }],
      ["project/.claude/settings.local.json", { permissions: { ask: ["Read(acme/**)"] } }],
      [".claude/settings.json", deny("Read(~/project/*/acme/*.ts)")],
      [".claude/settings.json", deny(`Read(/${scratch.home}/link/customers/)`)],
      [".claude/settings.json", deny("Read(//**/acme/**)")],
      [".claude/remote-settings.json", deny("Read(customers/acme)")],
    ],
    codex: [
      [".codex/cloud-config-bundle-cache.json", {
        signed_payload: {
          bundle: { config_toml: {}, requirements_toml: { enterprise_managed: [{ contents }] } },
        },
      }],
      [
        ".codex/config.toml",
        profile(`":workspace_roots" = { "." = "write", "**/b*.ts" = "deny" }`),
      ],
      ["project/.codex/config.toml", profile(`"~/project/customers" = "none"`)],
    ],
    opencode: [
      ["project/opencode.jsonc", `{"permission": {"read": {"*": "deny", "src/*": "allow",}}} //`],
      [".config/opencode/opencode.json", { permission: { read: { "customers/*": "ask" } } }],
    ],
  };
  for (const [harness, settings] of Object.entries(cases)) {
    for (const [path, content] of settings) {
      assert.equal((await listed(scratch, { harness })).length, 2);
      scratch.write(path, content);
      assert.deepEqual(await listed(scratch, { harness }), OPEN, JSON.stringify(content));
      assert.doesNotMatch(scratch.storedText(), /book/);
      if (path === settings.at(-1)[0]) assert.doesNotMatch(await everythingElse(scratch), /book/);
      rmSync(scratch.path(path));
    }
  }
});

Deno.test("a rule on all reading hides everything, and rules on other tools nothing", async () => {
  using scratch = new Scratch();
  writeProject(scratch, LEDGERS);
  const others = ["Edit(./src/**)", "Bash(cat *)", "ReadMcpResourceTool", "Read(/src/**)"];
  for (const [deny, count] of [[["Read"], 0], [["Read(./**)"], 0], [others, 2]]) {
    scratch.write(".claude/settings.json", { permissions: { deny } });
    assert.equal((await listed(scratch)).length, count, deny[0]);
  }
});

Deno.test("settings that cannot be understood stop the search, which says why", async () => {
  using scratch = new Scratch();
  writeProject(scratch, LEDGERS);
  for (
    const [harness, path, content] of [
      ["claude-code", ".claude/settings.json", '{"env": {"KEY": tulip'],
      ["claude-code", ".claude/settings.json", { permissions: { deny: "Read(./customers)" } }],
      ["claude-code", ".claude/settings.json", { permissions: { deny: ["Read(./customers"] } }],
      ["codex", ".codex/config.toml", "key = tulip"],
      ["opencode", "project/opencode.json", '{"permission": tulip}'],
    ]
  ) {
    scratch.write(path, content);
    assert.equal(await block(scratch, { harness }), "");
    assert.match(scratch.read(".downshift/dci-events.jsonl"), /"UNREADABLE_RULES".*\n$/);
    for (const args of [["doctor"], ["inspect", PROMPT]]) {
      const { code, stdout, stderr } = await scratch.run(["dci", ...args]);
      assert.equal(code, 1);
      assert.ok((stdout + stderr).includes(`${path} cannot be understood`), stdout + stderr);
      assert.doesNotMatch(stdout + stderr, /tulip|book/);
    }
    if (harness !== "opencode") rmSync(scratch.path(path));
  }
  assert.equal((await scratch.run(["dci", "disable"])).code, 0);
});

Deno.test("a package in a worktree is searched under all of its repository's rules", async () => {
  using scratch = new Scratch();
  git(scratch, "init", "-q");
  git(scratch, "commit", "-q", "--allow-empty", "-m", "Start");
  git(scratch, "worktree", "add", "-q", "../tree");
  const cwd = scratch.path("tree/packages/shop");
  for (const name of ["root", "parent", "info", "global", "local", "src/open"]) {
    scratch.write(`tree/packages/shop/${name}.ts`, CODE);
  }
  scratch.write("tree/packages/shop/.downshift/dci.json", {});
  scratch.write("tree/.gitignore", "/packages/*/root.ts\n");
  scratch.write("tree/packages/.gitignore", "shop/parent.ts\n");
  scratch.write("project/.git/info/exclude", "info.ts\n");
  scratch.write("project/.claude/settings.local.json", {
    permissions: { ask: ["Read(local.ts)"] },
  });
  scratch.write(".config/git/ignore", "global.ts\n");
  assert.deepEqual(await listed(scratch, { cwd }), OPEN);

  renameSync(scratch.path(".config/git/ignore"), scratch.path("my ignore"));
  scratch.write(".gitconfig", "[include]\n\tpath = more\n");
  scratch.write("more", '[Core]\r\n\texcludesFile = "~/my ignore" ; mine\r\n');
  assert.deepEqual(await listed(scratch, { cwd }), OPEN);

  scratch.write("my ignore", "GLOBAL.ts\n");
  git(scratch, "config", "core.ignoreCase", "true");
  assert.deepEqual(await listed(scratch, { cwd }), OPEN);

  git(scratch, "worktree", "remove", "--force", "../tree");
  await block(scratch, {});
  assert.deepEqual(readdirSync(scratch.path(".downshift/dci")), []);
});

Deno.test("index files of an earlier format are deleted, here and in other projects", async () => {
  using scratch = new Scratch();
  writeProject(scratch, LEDGERS);
  await listed(scratch);
  const [own] = readdirSync(scratch.path(".downshift/dci"));
  for (let shard = 0; shard < 32; shard++) {
    scratch.write(`.downshift/dci/${own}/shard-${shard}`, "partners/old.ts");
  }
  scratch.write(".downshift/dci/0123456789abcdef/folders", "partners/old.ts");
  assert.equal((await listed(scratch)).length, 2);
  assert.doesNotMatch(scratch.storedText(), /partners/);
});
