import assert from "node:assert/strict";
import { classified, routed } from "../../../tests/support/routing.ts";

const codex = (facts = {}) => ({
  harness: "codex",
  facts: {
    model: { id: "gpt-6.3-astra", origin: "inherited" },
    offered: ["gpt-6.3-astra", "gpt-6-sol", "gpt-5.6-terra", "gpt-5.6-luna", "gpt-6-luna"].map((
      id,
    ) => ({ id })),
    ...facts,
  },
});
const model = (id, origin = "inherited") => ({ model: { id, origin } });

function assertHeld(decision, code) {
  assert.deepEqual([decision.state, decision.change, decision.safeVerdict], [
    "held",
    undefined,
    "OK",
  ]);
  assert.ok(decision.reasons.includes(code), `${code} is not among ${decision.reasons}`);
}

Deno.test("a task moves to the model and effort of its tier", () => {
  assert.deepEqual(routed("small").change, { model: "haiku", effort: "low" });
  assert.deepEqual(routed("mid").change, { model: "sonnet", effort: "medium" });
});

Deno.test("a frontier task keeps its model and even the highest effort", () => {
  const decision = routed("frontier", { facts: { effort: { level: "max", origin: "inherited" } } });
  assert.deepEqual([decision.state, decision.verdict, decision.change], [
    "observed",
    "OK",
    undefined,
  ]);
});

Deno.test("effort drops on a model that already suits the task", () => {
  assert.deepEqual(routed("mid", { facts: model("claude-sonnet-5-6") }).change, {
    effort: "medium",
  });
});

Deno.test("a low effort is carried to the new model, not raised", () => {
  const facts = { effort: { level: "low", origin: "inherited" } };
  assert.deepEqual(routed("mid", { facts }).change, { model: "sonnet", effort: "low" });
});

Deno.test("a pinned effort is kept, and a model that lacks it is passed over", () => {
  const effort = { level: "ultra", origin: "pinned" };
  const offered = [{ id: "gpt-6-luna", efforts: ["low"] }, {
    id: "gpt-5.6-terra",
    efforts: ["ultra"],
  }];
  assert.deepEqual(routed("small", codex({ effort, offered })).change, {
    model: "gpt-5.6-terra",
    effort: undefined,
  });
});

Deno.test("no effort is written where the model has none low enough", () => {
  const offered = [{ id: "haiku", efforts: ["high", "max"] }];
  assert.deepEqual(routed("small", { facts: { offered } }).change, {
    model: "haiku",
    effort: undefined,
  });
});

Deno.test("a move that would reset an unknown effort writes the lowest, which cannot be a rise", () => {
  assert.deepEqual(routed("mid", codex({ effort: undefined, effortResets: true })).change, {
    model: "gpt-5.6-terra",
    effort: "low",
  });
});

Deno.test("a move that must write an effort takes one above the need, but never above the current", () => {
  const offered = [{ id: "gpt-6-luna", efforts: ["medium", "high"] }];
  const from = (level) =>
    routed("small", codex({ offered, effortResets: true, effort: { level, origin: "inherited" } }));
  assert.deepEqual(from("xhigh").change, { model: "gpt-6-luna", effort: "medium" });
  assertHeld(from("low"), "HELD_EFFORT");
});

const HOLDS = {
  HELD_UNCONFIDENT_DOWNSHIFT: [classified("small", { confident: false })],
  HELD_RISK_DOWNSHIFT: [classified("mid", { risks: ["authz"] })],
  HELD_FOREIGN_MODEL: ["small", { facts: model("gpt-6-sol") }],
  HELD_UNRECOGNISED_MODEL: ["small", { facts: model("my-gateway-model") }],
  HELD_OTHER_PROVIDER: ["small", { facts: model("anthropic/claude-opus-5.5") }],
  AGENT_PINS_MODEL: ["small", { facts: model("opus", "pinned") }],
  HELD_UNKNOWN_AGENT: ["small", { facts: { unknownAgent: true } }],
  HELD_HIDDEN_TASK: ["small", { facts: { isTaskHidden: true } }],
  HELD_NAMED_MODEL: ["mid", { facts: model("opus", "call") }],
  HELD_GUESSED_BASELINE: ["mid", { facts: model("opus", "guess") }],
  HELD_UNKNOWN_BASELINE: ["mid", { facts: { model: undefined } }],
  HELD_UNCONFIDENT_UNKNOWN_SMALL: [classified("small", { confident: false }), {
    facts: { model: undefined },
  }],
  HELD_EXPLICIT_ONLY: ["small", codex(model("gpt-6.3-astra", "call"))],
  HELD_FORK: ["small", { facts: { fork: "fixed" } }],
  HELD_REDO: ["small", { context: { repeats: "failure" } }],
  HELD_RETRY: ["small", { context: { repeats: "block", abilities: { model: "block" } } }],
  HELD_PERMISSION_RULE: ["small", { facts: { ruledModels: ["haiku"] } }],
  HELD_RIVAL_HOOK: ["small", { facts: { rivalHook: true } }],
  HELD_SAFETY_REVIEW: ["small", { facts: { underReview: true } }],
  HELD_UNKNOWN_FACTS: ["small", { facts: { incomplete: true } }],
  HELD_UNKNOWN_SESSION: ["small", { settings: { inferSession: false } }],
  HELD_NO_TARGET: ["small", { context: { session: { ids: [], ordered: true } } }],
  HELD_REFUSED_MODEL: ["mid", { context: { refused: ["sonnet"] } }],
  CREDIT_HELD: ["small", { settings: { quotaMode: "required" } }],
  HELD_CONTEXT_WINDOW: ["small", { facts: { startTokens: 209_000 } }],
  HELD_EFFORT: [
    "small",
    codex({
      effort: { level: "ultra", origin: "pinned" },
      offered: [{ id: "gpt-6-luna", efforts: ["low"] }],
    }),
  ],
  HELD_PRICE: ["mid", codex({ ...model("gpt-6.2-sol"), effort: undefined })],
  HELD_UPSHIFT_OFF: ["frontier", { facts: model("haiku") }],
  HELD_UNCONFIDENT_UPSHIFT: [classified("frontier", { confident: false }), {
    facts: model("haiku"),
    settings: { explicitUpshift: true },
  }],
};
for (const [code, [task, options]] of Object.entries(HOLDS)) {
  Deno.test(`${code} keeps the spawn as it is`, () => assertHeld(routed(task, options), code));
}

Deno.test("a call that another harness blocked does not hold a rewrite", () => {
  assert.equal(routed("small", { context: { repeats: "block" } }).change.model, "haiku");
});

Deno.test("an old snapshot holds only where a fresh one is required", () => {
  const snapshot = { observed_at: "2027-01-01T09:00:00Z", windows: [] };
  const context = {
    now: Date.parse("2027-01-01T12:00:00Z"),
    quota: { source: "payload", snapshot },
  };
  assert.equal(routed("small", { context }).state, "switched");
  assertHeld(routed("small", { context, settings: { quotaMode: "required" } }), "CREDIT_HELD");
});

Deno.test("a rule that names the current model holds too", () => {
  assertHeld(routed("small", { facts: { ruledModels: ["opus"] } }), "HELD_PERMISSION_RULE");
});

Deno.test("effort still drops when the lower tier would cost more", () => {
  assert.deepEqual(routed("mid", codex(model("gpt-6-sol"))).change, { effort: "medium" });
});

Deno.test("a named model follows the named_model setting", () => {
  const target = (tier, namedModel) =>
    routed(tier, { facts: model("opus", "call"), settings: { namedModel } }).change?.model;
  assert.deepEqual(
    [
      target("small", "keep"),
      target("small", "small-only"),
      target("mid", "small-only"),
      target("mid", "route"),
    ],
    [undefined, "haiku", undefined, "sonnet"],
  );
});

Deno.test("a child that only inherits an explicit-only model moves to the newest small one", () => {
  assert.equal(routed("small", codex()).change.model, "gpt-6-luna");
});

Deno.test("a fork goes only to small, and only if it fills under half the window", () => {
  const fork = (tier, startTokens) => routed(tier, codex({ fork: "movable", startTokens }));
  assert.equal(fork("small", 100_000).change.model, "gpt-6-luna");
  assertHeld(fork("small", 140_000), "HELD_CONTEXT_WINDOW");
  assertHeld(fork("small", undefined), "HELD_CONTEXT_WINDOW");
  assertHeld(fork("mid", 1000), "HELD_FORK");
});

Deno.test("a refused or unavailable small model gives way to mid", () => {
  assert.equal(
    routed("small", { context: { refused: ["claude-haiku-5-5"] } }).change.model,
    "sonnet",
  );
  assert.equal(routed("small", { context: { unavailable: ["haiku"] } }).change.model, "sonnet");
  assert.equal(routed("small", { context: { included: ["sonnet"] } }).change.model, "sonnet");
});

Deno.test("a 1M suffix is neither written nor a reason to rewrite within the family", () => {
  assert.equal(routed("frontier", { facts: model("claude-opus-4-6[1m]") }).state, "observed");
  assert.equal(routed("small", { facts: model("opus[1m]") }).change.model, "haiku");
});

Deno.test("a remapped alias is judged by the model that it runs", () => {
  const offered = [{ id: "haiku", runs: "claude-opus-5-5" }, { id: "sonnet" }];
  assert.equal(routed("small", { facts: { offered } }).change.model, "sonnet");
});

Deno.test("a listed id is written as the harness spells it, and only if the harness offers it", () => {
  const session = (...ids) => ({ context: { session: { ids, ordered: true } } });
  assert.equal(
    routed("small", session("claude-haiku-4-5", "claude-opus-5-5")).change.model,
    "haiku",
  );
  assertHeld(routed("small", session("house-model", "claude-opus-5-5")), "HELD_NO_TARGET");
});

Deno.test("an ordered list gives untiered ids a tier by position", () => {
  const options = {
    facts: { ...model("c"), offered: undefined },
    context: { session: { ids: ["a", "b", "c"], ordered: true } },
  };
  assert.deepEqual([routed("small", options).change.model, routed("mid", options).change.model], [
    "a",
    "b",
  ]);
});

Deno.test("payload metadata beats the catalog", () => {
  const context = { metadata: [{ id: "haiku", tier: "frontier" }] };
  assert.equal(routed("small", { context }).change.model, "sonnet");
});

Deno.test("the highest applicable floor limits a move down", () => {
  const policy = { version: 1, min_tier: "small", min_tier_by_class: { TRIVIAL: "mid" } };
  const decision = routed("small", { context: { policy } });
  assert.deepEqual([decision.change.model, decision.floor], ["sonnet", "mid"]);
  assert.ok(decision.reasons.includes("TIER_FLOOR"));
});

Deno.test("a child below a floor is raised whatever its draw, and is in neither arm", () => {
  const context = { policy: { version: 1, min_tier: "mid" }, draw: 0 };
  const { change, arm } = routed("small", { facts: model("haiku"), context });
  assert.deepEqual([change.model, arm], ["sonnet", undefined]);
  assert.equal(routed("small", { context }).arm, "control");
});

Deno.test("a floor raises a model, but no further than the floor", () => {
  const raised = (policy, task) =>
    routed(task, { facts: model("haiku"), context: { policy } }).change.model;
  assert.equal(raised({ min_tier: "mid" }, "frontier"), "sonnet");
  assert.equal(
    raised(
      { min_tier_by_risk: { payment: "frontier" } },
      classified("mid", { risks: ["payment"] }),
    ),
    "opus",
  );
});

Deno.test("a task moves up only when the user opts in", () => {
  assert.equal(
    routed("frontier", { facts: model("haiku"), settings: { explicitUpshift: true } }).change.model,
    "opus",
  );
});

Deno.test("no-route, a pause and the control group leave the spawn alone, in that order", () => {
  const fate = (settings, context) => {
    const { state, arm, change, target, reasons } = routed("small", { settings, context });
    assert.deepEqual([change, target.id], [undefined, "haiku"]);
    return [state, arm, reasons.filter((code) => code === "PAUSED" || code === "CONTROL")];
  };
  assert.deepEqual(fate({ noRoute: true }, { paused: true, draw: 0 }), ["control", undefined, []]);
  assert.deepEqual(fate({}, { paused: true, draw: 0 }), ["paused", undefined, ["PAUSED"]]);
  assert.deepEqual(fate({}, { draw: 0.09 }), ["control", "control", ["CONTROL"]]);
});

Deno.test("a spent limit on the cheaper models holds while the reading is fresh", () => {
  const stateAt = (minutes, used_percent) => {
    const windows = [{ id: "5h", scope: "models", model_ids: ["haiku", "sonnet"], used_percent }];
    const snapshot = {
      version: 1,
      harness: "claude-code",
      observed_at: new Date(0).toISOString(),
      windows,
    };
    const { state, quotaStatus } = routed("small", {
      context: { now: minutes * 60_000, quota: { source: "stored", snapshot } },
    });
    return [state, quotaStatus];
  };
  assert.deepEqual(stateAt(1, 40), ["switched", "available"]);
  assert.deepEqual(stateAt(1, 100), ["held", "exhausted"]);
  assert.deepEqual(stateAt(30, 100), ["switched", "stale"]);
});

Deno.test("a teammate goes no lower than mid, and is not raised to it", () => {
  assert.equal(routed("small", { facts: { isTeammate: true } }).change?.model, "sonnet");
  const onSmall = routed("small", { facts: { isTeammate: true, ...model("claude-haiku-5-5") } });
  assert.deepEqual([onSmall.verdict, onSmall.change?.model], ["OK", undefined]);
});

Deno.test("behind a gateway, a child moves only to a name that the gateway is known to have", () => {
  const written = (runs) =>
    routed("small", {
      facts: { ...model("databricks-claude-opus-4-8"), offered: [{ id: "haiku", runs }] },
    }).change?.model;
  assert.deepEqual([written("databricks-claude-haiku-4-5"), written()], ["haiku", undefined]);
});

Deno.test("a child that inherits a premium model steps to the ordinary one, at its own effort", () => {
  const step = (harness, from, offered, { tier = "frontier", level = "xhigh" } = {}) =>
    routed(tier, {
      harness,
      facts: {
        ...model(from),
        effort: { level, origin: "inherited" },
        effortResets: harness === "codex",
        offered: offered.map((id) => ({ id })),
      },
    }).change;
  const sols = ["gpt-6-sol", "gpt-6.2-sol", "gpt-5.5"];
  assert.deepEqual(step("codex", "gpt-6.3-astra", sols), { model: sols[1], effort: "xhigh" });
  assert.equal(step("codex", "gpt-6.3-astra", sols, { level: "persistent" }).effort, "ultra");
  assert.equal(step("codex", "gpt-6.3-astra", sols, { tier: "mid" }).model, sols[1]);
  assert.equal(step("codex", "gpt-5.6-sol", sols), undefined);
  assert.equal(
    step("copilot", "claude-fable-5.1", ["gpt-6-sol", "claude-opus-5.5"]).model,
    "claude-opus-5.5",
  );
  assert.equal(step("kirocrew", "claude-fable-5.1", ["claude-sonnet-5-5"]), undefined);
});

Deno.test("only the user's rule moves a task in which a risk would go unseen", () => {
  const written = (policy, ...codes) => {
    const ruleSets = [{ policy, rules: [{ agent: "*", tier: "small" }] }];
    const task = classified("mid", { confident: false, codes });
    return routed(task, { context: { policy: { version: 1, ruleSets } } }).change?.model;
  };
  for (const codes of [["UNSUPPORTED_LANGUAGE"], ["NAME_ONLY", "NO_SIGNAL"]]) {
    assert.deepEqual([written("user", ...codes), written("project", ...codes)], [
      "haiku",
      undefined,
    ]);
  }
  assert.equal(written("project", "NO_SIGNAL"), "haiku");
});
