/** Removes a terminal's colour and cursor codes. */
export function stripColour(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.replace(/\x1b\[[\d;:?]*[A-Za-z]/g, "");
}
