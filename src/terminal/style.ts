/** Tells whether output may be coloured: only on a terminal, and not under `NO_COLOR`. */
function usesColour(): boolean {
  return Deno.stdout.isTerminal() && !Deno.noColor && Deno.env.get("TERM") !== "dumb";
}

function paint(open: number, close: number): (text: string) => string {
  return (text) => usesColour() ? `\x1b[${open}m${text}\x1b[${close}m` : text;
}

/** Text styles. Each leaves the text alone when output is not a terminal. */
export const style = {
  bold: paint(1, 22),
  dim: paint(2, 22),
  red: paint(31, 39),
  green: paint(32, 39),
  yellow: paint(33, 39),
  cyan: paint(36, 39),
};
