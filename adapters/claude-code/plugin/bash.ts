import { bashVerification } from "../bash_result.ts";
import { children } from "./children.ts";
import type { BashInput, BashResult, Host } from "./host.ts";
import { ask } from "./resident.ts";
import { claimedSession } from "./session.ts";

function noteVerification(call: BashInput, { text = "", isError = false }: BashResult): void {
  const child = children.get(call.agentId);
  if (!child) return;
  const { command, run_in_background: inBackground } = call;
  child.verification = bashVerification({ command, inBackground, text, isError }) ??
    child.verification;
}

/** Notes the result of a child's check, and gives the output as the resident process shortens it. */
export async function afterBash($: Host, call: BashInput, ran: BashResult): Promise<BashResult> {
  noteVerification(call, ran);
  const success = !ran.isError && typeof ran.result === "object" ? ran.result : undefined;
  const full = ran.isError ? ran.text : success?.stdout;
  if (!full || success?.isImage || !await claimedSession($)) return ran;

  const { output } = await ask<{ output: string }>($, {
    service: "compact",
    command: call.command,
    output: full,
    failed: !success,
    cut: success?.persistedOutputPath !== undefined,
  });
  if (output === undefined) return ran;
  // Only `deny` replaces a failure's text and leaves it a failure.
  return success ? { result: { ...success, stdout: output } } : { deny: output };
}
