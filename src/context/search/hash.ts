const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Hashes text to 32 bits with FNV-1a. Web Crypto is asynchronous, and far too slow for each word. */
export function hashText(text: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  // The last character barely reaches the high bits without this.
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0;
}

/** Sums up numbers so that a change to any one of them shows. */
export function checksum(numbers: Uint32Array): number {
  let sum = FNV_OFFSET | 0;
  for (let at = 0; at < numbers.length; at++) sum = Math.imul(sum ^ numbers[at]!, FNV_PRIME);
  return sum >>> 0;
}
