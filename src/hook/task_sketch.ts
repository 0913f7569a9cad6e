import type { Task } from "../classify/classification.ts";

const SKETCHED_CHARACTERS = 800;
/** Unrelated tasks differ in about 32 of the 64 bits, and a reworded one in well under 20. */
const MOST_DIFFERING_BITS = 18;

function mix(text: string, seed: number): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash;
}

function majorityBits(hashes: number[]): string {
  // A counter for each of the 32 bits, held as bit planes so that a word costs a few operations.
  const planes: number[] = [];
  for (let carry of hashes) {
    for (let plane = 0; carry !== 0; plane++) {
      const before = planes[plane] ?? 0;
      planes[plane] = before ^ carry;
      carry &= before;
    }
  }
  let bits = 0;
  for (let bit = 0; bit < 32; bit++) {
    let count = 0;
    for (let plane = 0; plane < planes.length; plane++) {
      count += (planes[plane]! >>> bit & 1) << plane;
    }
    if (count * 2 > hashes.length) bits |= 1 << bit;
  }
  return (bits >>> 0).toString(16).padStart(8, "0");
}

/**
 * Sums up a task's words in 64 bits (a SimHash), so that similar tasks get similar sketches. It is
 * salted with the session's id, which is never stored.
 */
export function sketchTask({ description = "", prompt = "" }: Task, salt: string): string {
  const text = `${description} ${prompt.slice(0, SKETCHED_CHARACTERS)}`.toLowerCase();
  const words = [...new Set(text.split(/[\s.,:;!?()"'`]+/))].filter((word) => word.length > 3);
  const seed = mix(salt, 1);
  const hashes = words.map((word) => mix(word, seed));
  return majorityBits(hashes) + majorityBits(hashes.map((hash) => mix("##", hash)));
}

/** Tells whether two sketches are of the same task, perhaps reworded. */
export function areAlike(a: string, b: string): boolean {
  const differing = (BigInt(`0x${a}`) ^ BigInt(`0x${b}`)).toString(2).replaceAll("0", "");
  return differing.length <= MOST_DIFFERING_BITS;
}
