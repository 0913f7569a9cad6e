const QUOTE = 34;
const BACKSLASH = 92;
const LONGEST_KEPT = 256;

function closingQuote(json: Uint8Array, opening: number): number {
  for (let at = json.indexOf(QUOTE, opening + 1); at >= 0; at = json.indexOf(QUOTE, at + 1)) {
    let before = at - 1;
    while (json[before] === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return json.length;
}

/**
 * Decodes JSON with every long string emptied. Over nine tenths of a Codex catalog is instructions,
 * and decoding and parsing them would cost more than all the rest of a decision.
 */
export function withoutLongStrings(json: Uint8Array): string {
  const decoder = new TextDecoder();
  let text = "";
  let copied = 0;
  for (let opening = json.indexOf(QUOTE); opening >= 0;) {
    const closing = closingQuote(json, opening);
    if (closing - opening > LONGEST_KEPT) {
      text += decoder.decode(json.subarray(copied, opening + 1));
      copied = closing;
    }
    opening = json.indexOf(QUOTE, closing + 1);
  }
  return text + decoder.decode(json.subarray(copied));
}
