import assert from "node:assert/strict";
import { findDefinitions } from "./symbols.ts";

const names = (path, text) =>
  findDefinitions(path, text.split("\n")).map(({ name }) => name).join(" ");

Deno.test("finds TypeScript and JavaScript definitions, and not calls or control flow", () => {
  const text = `export default async function load(url) {
    export abstract class Cache<T> extends Base {
      private async evict<K>(key: K): Promise<void> {
      get size() {
      if (full) {
      describe("cache", () => {
      flush(now);
      const total = count(items);
    export const LIMIT = 3;
    const double = (n: number) => n * 2;
    type Key = string;
    interface Store {
    Cache.prototype.clear = function () {`;
  assert.equal(names("a.ts", text), "load Cache evict size LIMIT double Key Store clear");
});

Deno.test("finds Python definitions", () => {
  assert.equal(
    names("a.py", "MAX_SIZE = 3\nclass Pool(Base):\n  async def take(self):\n    give()"),
    "MAX_SIZE Pool take",
  );
});

Deno.test("finds Go definitions", () => {
  const text =
    "type Pool struct {\nfunc (p *Pool[T]) Take() error {\nfunc Map[T any](x T) {\n\tgo func() {";
  assert.equal(names("a.go", text), "Pool Take Map");
});

Deno.test("finds Rust definitions", () => {
  const text =
    "pub(crate) const fn take() {\nconst MAX: u8 = 1;\npub trait Pool {\nmacro_rules! ready {\nimpl Pool for A {";
  assert.equal(names("a.rs", text), "take MAX Pool ready");
});

Deno.test("finds Java definitions, and not calls", () => {
  const text = `public final class Pool {
    private static final int MAX_SIZE = 3;
    public Pool(int size) {
    @Override public <T> Map<String, List<T>> take(int count) {
    void close();
      return give(count);
      Item item = make(count);
      throw new IllegalStateException("empty");
      } else if (empty) {`;
  assert.equal(names("Pool.java", text), "Pool MAX_SIZE Pool take close");
});

Deno.test("a name is never taken from a literal, a comment or markup", () => {
  const inside = "\nclass Secret {\nfn Secret() {\ntype Secret struct {\n";
  const around = {
    "a.ts": [
      "a = `@`;",
      "a = `${`@`}`;",
      "a = `${ {b: '`'}.b }\\`@`;",
      "a = /`/; b = `@`;",
      "a = /[/`]/.test('\"') ? `@` : 1;",
      "a = b / 2; c = `@`; // `",
      "/*@*/",
    ],
    "a.tsx": ["a = <pre b='>'>it's {c && <i/>}@}}}</pre>;", 'a = <b c="@" />;'],
    "a.py": [
      'a = """@"""',
      "a = r'''\\'''@'''",
      '# """\na = """@"""',
      `a = '"""'; b = f"""{c}@}}}"""`,
    ],
    "a.go": ["a := `@`", "a := '`'; b := `\\@\\`", "/*@*/"],
    "a.rs": [
      'a = "@";',
      'a = r##""#@"##;',
      `f<'a>('"', b'\\'', "@");`,
      "/* /* */@*/",
      'a = br"\\"; "@"',
    ],
    "A.java": ['a = """\\"""@""";', "/*@*/"],
  };
  for (const [path, forms] of Object.entries(around)) {
    for (const form of forms) {
      const text = `${form.replace("@", inside)}\n${
        /\.(go|rs)$/.test(path) ? "type" : "class"
      } Real {`;
      assert.equal(names(path, text), "Real", text);
    }
  }
  const component = `<pre>${inside}</pre>\n<script>\nclass Real {}\n</script>`;
  assert.deepEqual(findDefinitions("a.vue", component.split("\n")), [{ name: "Real", line: 6 }]);
});

Deno.test("no name is taken after what the lexer cannot follow", () => {
  for (const line of ["if (a) /`/.test(b); c = `", "a = 'b\\\n", "a = `", "/*"]) {
    assert.equal(names("a.js", `class Real {}\n${line}\nclass Secret {}`), "Real", line);
  }
});

Deno.test("other text has no symbols", () => {
  assert.equal(names("notes.md", "function load() {"), "");
});
