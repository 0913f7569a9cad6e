import assert from "node:assert/strict";
import { countsOf, usageFields } from "../store/log/event.ts";
import { ofOneRequest, sumUsage } from "./usage.ts";

const request = (cacheRead, more) =>
  ofOneRequest({ model: "m", input: 1, output: 2, cacheRead, cacheWrite: 10, ...more });

Deno.test("a sum keeps apart the hour-long writes and the requests above each size", () => {
  const requests = [request(90_000), request(150_000, { cacheWriteHour: 4 }), request(210_000)];
  const [total] = sumUsage(requests);
  assert.deepEqual([total.cacheRead, total.cacheWriteHour], [450_000, 4]);
  assert.deepEqual(total.above, {
    100_000: { input: 2, output: 4, cacheRead: 360_000, cacheWrite: 20, cacheWriteHour: 4 },
    200_000: { input: 1, output: 2, cacheRead: 210_000, cacheWrite: 10 },
  });
  assert.deepEqual(sumUsage([...sumUsage(requests.slice(0, 2)), requests[2]]), [total]);
  const logged = countsOf(JSON.parse(JSON.stringify(usageFields(total))));
  assert.deepEqual(usageFields(logged), usageFields(total));
  assert.equal(logged.above[100_000].cacheWriteHour, 4);
});

Deno.test("many short requests do not add up to a long one", () => {
  assert.equal(sumUsage([request(90_000), request(90_000)])[0].above, undefined);
});
