import assert from "node:assert/strict";

export default async function check({ createLock }) {
  const lock = createLock();
  const release = {};
  const seen = [];
  const ask = (name, signal) =>
    lock.acquire(name[0] === "r" ? "read" : "write", signal).then((done) => {
      release[name] = done;
      seen.push(name);
    }, (reason) => seen.push(reason));
  async function expect(...names) {
    await new Promise((resolve) => setTimeout(resolve));
    assert.deepEqual(seen.splice(0).sort(), names);
  }
  const [early, late] = [new AbortController(), new AbortController()];
  ask("r1", late.signal);
  ask("w1", early.signal);
  for (const name of ["r2", "w2", "r3", "r4"]) ask(name);
  await expect("r1");
  early.abort("gave up");
  await expect("gave up", "r2");
  late.abort("too late");
  release.r2();
  release.r2();
  await expect();
  release.r1();
  await expect("w2");
  release.w2();
  await expect("r3", "r4");
  ask("r5", AbortSignal.abort("never"));
  await expect("never");
}
