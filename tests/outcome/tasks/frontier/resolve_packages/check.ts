import assert from "node:assert/strict";

export default function check({ resolve }) {
  const any = [1, 9];
  const registry = {
    app: { 1: { old: any, lib: [3, 3] }, 2: { lib: [2, 2] }, 3: { gone: any } },
    lib: { 1: {}, 2: { app: [2, 3] } },
    old: { 1: {} },
    tool: { 1: { lib: [1, 1] }, 2: { lib: [1, 1] }, 3: { lib: [1, 1] }, 4: { lib: [1, 1] } },
  };
  assert.deepEqual({ ...resolve(registry, { app: any }) }, { app: 2, lib: 2 });
  assert.equal(resolve(registry, { gone: any }), undefined);
  const crowd = {};
  for (let index = 0; index < 30; index++) {
    registry[`p${index}`] = { 1: {}, 2: {}, 3: {} };
    crowd[`p${index}`] = any;
  }
  assert.equal(resolve(registry, { app: any, ...crowd, tool: any }), undefined);
  assert.equal(resolve(registry, { ...crowd, app: any, tool: any }), undefined);
  const solved = resolve(registry, { lib: any, ...crowd, app: any });
  assert.deepEqual([solved.app, solved.lib, Object.keys(solved).length], [2, 2, 32]);
}
