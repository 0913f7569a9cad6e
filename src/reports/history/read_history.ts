import { loadCatalog } from "../../config/catalog_file.ts";
import { type Log, ownLog } from "../../log/log_files.ts";
import { readLogs } from "../../log/read_logs.ts";
import { byShape } from "../../log/shapes/shape_reader.ts";
import { statRegularFile } from "../../state/open_file.ts";
import type { State } from "../../state/state.ts";
import { type History, Ledger } from "./ledger.ts";

/** Below this, compiling the quicker reader takes longer than it saves. */
const LONG_LOG_BYTES = 32 * 1024 * 1024;

/** Reads whole logs, this machine's by default, with their rotated files. */
export function readHistory(state: State, logs: Log[] = [ownLog(state)]): History {
  const ledger = new Ledger(loadCatalog(state));
  const bytes = logs.flat()
    .reduce((sum, file) => sum + (statRegularFile(file.path, file)?.size ?? 0), 0);
  readLogs(logs, bytes < LONG_LOG_BYTES ? ledger : byShape(ledger));
  return ledger.history();
}
