import { configPath, readConfig } from "../../search/project.ts";
import { refresh } from "../../search/refresh.ts";
import { Store } from "../../search/store.ts";
import { explainSearchError, summarizeSearch, summaryRows } from "../../search/summary.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText, print, printJson, style } from "../../system/terminal/output.ts";
import { currentIndex, describeIndex, type Workspace } from "./switch.ts";

/** `dci status`: the project's mode and index, and what search has done in every project. */
export async function status(workspace: Workspace, { json = false }): Promise<void> {
  const { project, state } = workspace;
  const config = readConfig(project);
  const index = config && await currentIndex(workspace);
  const store = await Store.open(state, project.root);
  const activity = summarizeSearch(state);
  if (json) {
    const sizes = index &&
      { files: index.documents.length, skipped: index.skipped, bytes: store.bytes() };
    return printJson({
      project: project.root,
      enabled: !!config,
      ...config,
      index: sizes,
      activity,
    });
  }
  print(table([
    ["Project", plainText(project.root)],
    [
      "Code search",
      config ? `enabled, ${config.mode}` : "disabled; turn it on with `downshift dci enable`",
    ],
    ...index
      ? [
        ["Budget", `${config.budget} bytes`],
        ["Index", describeIndex(index)],
        ["Stored in", `${plainText(store.path)} (${Math.ceil(store.bytes() / 1024)} KiB)`],
      ]
      : [],
  ]));
  if (activity) print("", "In all projects:", table(summaryRows(activity), { indent: "  " }));
}

type Finding = [level: "ok" | "warn" | "fail", text: string];

const WEEK_MS = 7 * 86_400_000;

function* checkIndex({ project, exclusions }: Workspace, store: Store): Generator<Finding> {
  const index = refresh(project.root, { store, exclusions: exclusions() });
  const isSound = index.documents.length > 0 && !index.isFull;
  yield [isSound ? "ok" : "warn", `Index: ${describeIndex(index)}`];
  if (store.damaged > 0) {
    yield ["warn", `${store.damaged} damaged or outdated index files were made again`];
  }
}

function* checkActivity({ state }: Workspace): Generator<Finding> {
  const summary = summarizeSearch(state, { since: Date.now() - WEEK_MS });
  if (!summary) {
    yield [
      "warn",
      "No prompt has reached the hook in 7 days. Run `downshift setup`, then restart the agent",
    ];
    return;
  }
  yield ["ok", `Prompts in 7 days: ${summary.prompts}, with a p95 of ${summary.latency_p95_ms} ms`];
  for (const [code, count] of Object.entries(summary.errors)) {
    yield ["warn", `Prompts left as they were as ${explainSearchError(code)}: ${count}`];
  }
}

/** `dci doctor`: checks the config, repairs the index and looks for signs of the hook. Returns the exit code. */
export async function doctor(workspace: Workspace, { json = false }): Promise<number> {
  const { project, state } = workspace;
  const findings: Finding[] = [];
  try {
    const config = readConfig(project);
    const store = await Store.open(state, project.root);
    if (config) {
      findings.push(["ok", `${configPath(project)}: ${config.mode}, ${config.budget} bytes`]);
      findings.push(...checkIndex(workspace, store), ...checkActivity(workspace));
    } else {
      findings.push([
        "warn",
        `Code search is disabled for ${project.root}. Run \`downshift dci enable\``,
      ]);
      if (store.bytes() > 0) {
        findings.push(["warn", "An index is left over. Run `downshift dci disable`"]);
      }
    }
  } catch (error) {
    findings.push(["fail", (error as Error).message]);
  }
  const colours = { ok: style.green, warn: style.yellow, fail: style.red };
  if (json) printJson(findings.map(([status, detail]) => ({ status, detail })));
  else print(table(findings.map(([level, text]) => [colours[level](level), plainText(text)])));
  return findings.some(([level]) => level === "fail") ? 1 : 0;
}
