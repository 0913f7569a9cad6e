import { loadCatalog } from "../../config/catalog_file.ts";
import { type Log, ownLog } from "../../log/log_files.ts";
import { readLogs } from "../../log/read_logs.ts";
import { byShape } from "../../log/shapes/shape_reader.ts";
import type { State } from "../../state/state.ts";
import { type History, Ledger } from "./ledger.ts";

/** Reads whole logs, this machine's by default, with their rotated files. */
export function readHistory(state: State, logs: Log[] = [ownLog(state)]): History {
  const ledger = new Ledger(loadCatalog(state));
  readLogs(logs, byShape(ledger));
  return ledger.history();
}
