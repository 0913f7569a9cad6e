import { CHUNK_BYTES } from "../log_cursor.ts";

const NEWLINE = 10;
const encoder = new TextEncoder();
// A scan reads up to a word past the line break that is put after the text.
const buffer = new Uint8Array(CHUNK_BYTES + 8);

/** The lines being read. Reading is synchronous, so one chunk serves every reader. */
export const chunk = { text: "", bytes: new DataView(buffer.buffer) };

/** Makes a text the current chunk, if it fits, is all ASCII and has no escapes. */
export function loadChunk(text: string): boolean {
  if (text.length > CHUNK_BYTES || text.includes("\\")) return false;
  chunk.text = text;
  const { written } = encoder.encodeInto(text, buffer);
  buffer[text.length] = NEWLINE;
  return written === text.length;
}
