/** The result of one check. A `fail` stops or harms routing, and makes `doctor` exit with 1. */
export type Finding =
  & { check: string; message: string }
  & ({ status: "ok" | "note"; fix?: string } | { status: "warn" | "fail"; fix: string });

/** Makes the findings of one check. */
export function findings(check: string) {
  return {
    ok: (message: string): Finding => ({ check, status: "ok", message }),
    note: (message: string, fix?: string): Finding => ({ check, status: "note", message, fix }),
    warn: (message: string, fix: string): Finding => ({ check, status: "warn", message, fix }),
    fail: (message: string, fix: string): Finding => ({ check, status: "fail", message, fix }),
  };
}
