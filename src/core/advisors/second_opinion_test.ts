import assert from "node:assert/strict";
import { classified, routed } from "../../../tests/support/routing.ts";
import { secondOpinionAdvisor } from "./second_opinion.ts";

const advised = (task, settings, facts) =>
  routed(task, { facts, advisors: [secondOpinionAdvisor(settings)] });

Deno.test("a higher opinion is logged, and moves the child to its tier only once opted in", () => {
  const task = classified("small", { opinion: { tier: "mid", margin: 2 } });
  const logged = advised(task, { nbUpshift: false });
  assert.deepEqual([logged.change.model, logged.notes.nb_upshift.applied], ["haiku", false]);
  const applied = advised(task, { nbUpshift: true });
  assert.equal(applied.change.model, "sonnet");
  assert.ok(applied.reasons.includes("NB_UPSHIFT_APPLIED"));
  const onHaiku = { model: { id: "haiku", origin: "inherited" } };
  assert.equal(advised(task, { nbUpshift: true }, onHaiku).change.model, "sonnet");
});

Deno.test("a lower opinion moves a task with no signal once opted in, and never a risky one", () => {
  const unread = { confident: false, codes: ["NO_SIGNAL"], opinion: { tier: "small", margin: 2 } };
  assert.equal(advised(classified("mid", unread), { nbDownshift: false }).change, undefined);
  assert.equal(advised(classified("mid", unread), { nbDownshift: true }).change.model, "haiku");
  const risky = classified("mid", { ...unread, risks: ["secret"] });
  assert.equal(advised(risky, { nbDownshift: true }).change, undefined);
});
