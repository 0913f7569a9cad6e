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

Deno.test("other text has no symbols", () => {
  assert.equal(names("notes.md", "function load() {"), "");
});
