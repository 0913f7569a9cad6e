import assert from "node:assert/strict";

export default async function check({ mapLimited }) {
  const tick = () => new Promise((resolve) => setTimeout(resolve));
  let jobs = [];
  const work = (item) => (jobs[item] = Promise.withResolvers()).promise;
  const all = mapLimited([0, 1, 2], 2, work);
  await tick();
  assert.equal(jobs.length, 2);
  jobs[1].resolve("b");
  await tick();
  jobs[2].resolve("c");
  jobs[0].resolve("a");
  assert.deepEqual(await all, ["a", "b", "c"]);

  jobs = [];
  const failing = mapLimited([0, 1, 2, 3], 2, work);
  await tick();
  jobs[0].reject(new Error("broken"));
  await assert.rejects(failing, /broken/);
  jobs[1].resolve("b");
  await tick();
  assert.equal(jobs.length, 2);
  assert.deepEqual(await mapLimited([], 2, work), []);
}
