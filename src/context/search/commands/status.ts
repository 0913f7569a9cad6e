import { plainText } from "../../../terminal/plain_text.ts";
import { print, printJson } from "../../../terminal/print.ts";
import { table } from "../../../terminal/table.ts";
import { readConfig } from "../project.ts";
import { Store } from "../store.ts";
import { summarizeSearch, summaryRows } from "../summary.ts";
import { currentIndex, describeIndex, type Workspace } from "./workspace.ts";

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
