import { chunk } from "./chunk.ts";

/** Finds the end of the JSON value that starts at a place in the chunk, or gives 0 if unsure. */
export type Scanner = (start: number) => number;

const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
/** A longer number may not be a safe integer. */
const MOST_DIGITS = 15;

const { bytes } = chunk;
const byteAt = (place: number) => bytes.getUint8(place);

/** Scans a string that holds no space, exclamation mark or control character. */
export function endOfWord(start: number): number {
  if (byteAt(start) !== QUOTE) return 0;
  let end = start + 1;
  // Four bytes at a time: the subtraction sets a top bit if any of them is a quote or lower.
  while (((bytes.getInt32(end, true) - 0x23232323) & 0x80808080) === 0) end += 4;
  while (byteAt(end) > QUOTE) end++;
  return byteAt(end) === QUOTE ? end + 1 : 0;
}

function endOfDigits(start: number): number {
  let end = start;
  while (byteAt(end) >= ZERO && byteAt(end) <= NINE) end++;
  return end > start && end - start <= MOST_DIGITS ? end : 0;
}

/** Scans a whole number without a sign. */
export function endOfCount(start: number): number {
  return byteAt(start) === ZERO ? start + 1 : endOfDigits(start);
}

function endOfDecimal(start: number): number {
  const end = endOfCount(byteAt(start) === MINUS ? start + 1 : start);
  return end && byteAt(end) === POINT ? endOfDigits(end + 1) : end;
}

/** Scans an array of one or more numbers without exponents. */
export function endOfVector(start: number): number {
  if (byteAt(start) !== OPEN_BRACKET) return 0;
  let end = endOfDecimal(start + 1);
  while (end && byteAt(end) === COMMA) end = endOfDecimal(end + 1);
  return end && byteAt(end) === CLOSE_BRACKET ? end + 1 : 0;
}

/** Reads a stretch of digits, or gives NaN if it holds anything else. */
export function numberAt(start: number, end: number): number {
  let value = 0;
  for (let place = start; place < end; place++) {
    const byte = byteAt(place);
    if (byte < ZERO || byte > NINE) return NaN;
    value = value * 10 + byte - ZERO;
  }
  return value;
}
