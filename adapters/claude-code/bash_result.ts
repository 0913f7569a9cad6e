import { verificationOf } from "../../src/core/checks/verification.ts";

/** One Bash call as the model saw it. */
export interface BashCall {
  command: string;
  inBackground?: boolean;
  text: string;
  isError: boolean;
}

const NEVER_RAN = /permission|approval|denied|blocked|want to proceed|interrupted/i;

/** Tells how a Bash call came out, if it was a check and ran to its end. */
export function bashVerification(call: BashCall): "passed" | "failed" | undefined {
  const { command, inBackground, text, isError } = call;
  const wasRefused = isError && !text.startsWith("Exit code") && NEVER_RAN.test(text.slice(0, 300));
  if (wasRefused || inBackground || text.startsWith("Command running in background")) {
    return undefined;
  }
  return verificationOf({ command, output: text, failed: isError });
}
