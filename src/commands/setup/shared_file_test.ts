import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { install, uninstall } from "./shared_file.ts";

const isOurs = (command) => command.includes("downshift");
const hook = (command) => ({ matcher: "Agent", command });
const jsonFile = (command = "downshift", options = {}) => ({
  kind: "json",
  path: "settings.json",
  allowsComments: true,
  entries: [{ at: ["hooks", "Pre"], items: [hook(command)], isOurs }],
  ...options,
});
const JSON_FILE = jsonFile();
const TOML_FILE = { kind: "toml", path: "config.toml", table: ["[ours]", "a = 1"] };

Deno.test("new entries follow the file's own indentation and line endings", () => {
  const { text } = install('\uFEFF{\r\n\t"a": [1,2] // why\r\n}\r\n', JSON_FILE);
  const lines = [
    "\uFEFF{",
    '\t"a": [1,2], // why',
    '\t"hooks": {',
    '\t\t"Pre": [',
    "\t\t\t{",
    '\t\t\t\t"matcher": "Agent",',
    '\t\t\t\t"command": "downshift"',
    "\t\t\t}",
    "\t\t]",
    "\t}",
    "}",
    "",
  ];
  assert.equal(text, lines.join("\r\n"));
});

Deno.test("an outdated hook is replaced where it stands, and its double is dropped", () => {
  const hooks = { Pre: [hook("a"), hook("/old/downshift"), hook("b"), hook("downshift x")] };
  const { text } = install(JSON.stringify({ hooks }, null, 2), JSON_FILE);
  assert.deepEqual(JSON.parse(text).hooks.Pre, [hook("a"), hook("downshift"), hook("b")]);
});

Deno.test("the changes show our entries and nothing else in the file", () => {
  const { changes } = install(
    '{"env": {"KEY": "secret"}, "hooks": {"Pre": ["theirs"]}}',
    JSON_FILE,
  );
  assert.deepEqual(changes, [
    { kind: "add", text: 'hooks.Pre[]: {"matcher":"Agent","command":"downshift"}' },
  ]);
});

Deno.test("a value that is the user's is neither replaced nor removed", () => {
  const file = jsonFile("", {
    entries: [{ at: ["statusLine"], value: { command: "downshift" }, isOurs }],
  });
  const text = '{"statusLine": "mine"}';
  assert.equal(install(text, file).text, text);
  assert.equal(install(text, file).changes[0].kind, "keep");
  assert.equal(uninstall(text, file).text, text);
});

Deno.test("of two equal keys the last is edited, since the harness reads that one", () => {
  const { text } = install('{"hooks": {}, "hooks": {"Pre": []}}', JSON_FILE);
  assert.deepEqual(JSON.parse(text).hooks.Pre, [hook("downshift")]);
});

Deno.test("a file that the harness could not read is refused with its line", () => {
  const strict = jsonFile("downshift", { allowsComments: false });
  assert.throws(() => install('{\n"a": 1\n"b": 2}', JSON_FILE), /settings.json .* line 3: comma/);
  assert.throws(() => install("{\n// note\n}", strict), /line 2: .* no comments/);
  assert.throws(() => install(`{"a": ${"[".repeat(1e5)}`, JSON_FILE), /nested over 100 deep/);
  assert.throws(() => install("[]", JSON_FILE), /must hold an object/);
  assert.throws(() => install('{\n"hooks": []}', JSON_FILE), /"hooks" at line 2, .* an object/);
  assert.throws(() => uninstall("[ours]\nb = = secret", TOML_FILE), /TOML at line 2(?![^]*secret)/);
});

Deno.test("undoing keeps later edits, and the comments beside our entry", () => {
  const installed = install("{}\n", JSON_FILE).text
    .replace('"Pre": [', '"Pre": [ // first')
    .replace("}\n    ]", '},\n      // mine\n      "other"\n    ]');
  assert.equal(
    uninstall(installed, JSON_FILE, { original: "{}\n" }).text,
    '{\n  "hooks": {\n    "Pre": [ // first\n      // mine\n      "other"\n    ]\n  }\n}\n',
  );
});

Deno.test("a required key goes with our hooks, unless the user has added hooks that need it", () => {
  const file = jsonFile("downshift", { required: { version: 1 } });
  const installed = install("", file).text;
  assert.equal(uninstall(installed, file).text, "{}\n");
  const extended = installed.replace('"Pre": [', '"Post": ["mine"], "Pre": [');
  assert.deepEqual(parse(uninstall(extended, file).text), {
    version: 1,
    hooks: { Post: ["mine"] },
  });
});

Deno.test("our TOML table goes, whatever a harness has put between our markers", () => {
  const start = "# >>> downshift: `downshift setup --undo` removes this block";
  const text = `x = 1\r\n\r\n${start}\r\n[ours]\r\na = 1\r\n[ui]\r\nb = 2\r\n# <<< downshift\r\n`;
  assert.equal(uninstall(text, TOML_FILE).text, "x = 1\r\n[ui]\r\nb = 2\r\n");
  assert.equal(uninstall("[ours]\na = 1\n# mine\n", TOML_FILE).text, "# mine\n");
});

Deno.test("a TOML table that the user has changed stays", () => {
  const text = "[ours]\na = 1\nmodel = 2\n";
  assert.equal(uninstall(text, TOML_FILE).text, text);
});

const gap = fc.constantFrom("", " ", "\n", "\r\n  ", "\n\t", " // a, b }\n", "/* ] */");
const container = (open, close, members) =>
  fc.tuple(gap, members, fc.array(gap, { minLength: 12, maxLength: 12 }), fc.boolean())
    .map(([inner, list, gaps, trailing]) => {
      const body = list.map((member, n) => gaps[2 * n] + member + gaps[2 * n + 1]).join(",");
      return `${open}${body}${trailing && list.length > 0 ? "," : ""}${inner}${close}`;
    });
const object = (key, value) =>
  container(
    "{",
    "}",
    value.chain((text) => fc.shuffledSubarray(['"a": [1,2]', '"z":{ }', `"${key}": ${text}`])),
  );
const theirHooks = container("[", "]", fc.shuffledSubarray(['{"command":"x"}', '"y"', "[]"]));
const settings = fc.tuple(
  fc.constantFrom("", "\uFEFF"),
  gap,
  object("hooks", object("Pre", theirHooks)),
  gap,
)
  .map((parts) => parts.join(""));

function parseStrictly(text) {
  const errors = [];
  const value = parse(text.replace("\uFEFF", ""), errors, { allowTrailingComma: true });
  assert.deepEqual(errors, [], text);
  return value;
}

Deno.test("in any layout, setup adds only our hook, settles at once and undoes to the byte", async () => {
  await fc.assert(
    fc.property(settings, (original) => {
      const before = parseStrictly(original);
      const { text } = install(original, JSON_FILE);
      const Pre = [...before.hooks?.Pre ?? [], hook("downshift")];
      assert.deepEqual(parseStrictly(text), { ...before, hooks: { ...before.hooks, Pre } });
      assert.equal(install(text, JSON_FILE, { original }).text, text);
      assert.equal(uninstall(text, JSON_FILE, { original }).text, original);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("in any layout, undoing after a later edit keeps every value and comment", async () => {
  const comments = (text) => text.match(/\/\/ a, b \}|\/\* \] \*\//g);
  await fc.assert(
    fc.property(settings, (original) => {
      const edited = `${install(original, JSON_FILE).text}\n// later`;
      const { text } = uninstall(edited, JSON_FILE, { original });
      assert.deepEqual(parseStrictly(text), parseStrictly(original));
      assert.deepEqual(comments(text), comments(original));
      assert.match(text, /later$/);
    }),
    { seed: 2, numRuns: 500 },
  );
});
