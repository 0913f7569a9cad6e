import type { Task } from "../../core/classify/classification.ts";
import { once } from "../../system/memo.ts";

const SKETCHED_CHARACTERS = 800;
/** Unrelated tasks differ in about 32 of the 64 bits, and a reworded one in well under 20. */
const MOST_DIFFERING_BITS = 18;
/** Siblings made from one template are alike too, so without their titles it takes a closer match. */
const MOST_BITS_UNTITLED = 6;

function mix(text: string, seed: number): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Sets each of 32 bits as most of the hashes have it. */
function majorityBits(hashes: number[]): string {
  let bits = 0;
  for (let bit = 0; bit < 32; bit++) {
    let count = 0;
    for (let at = 0; at < hashes.length; at++) count += hashes[at]! >>> bit & 1;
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

function differingBits(a: string, b: string): number {
  let count = 0;
  for (const from of [0, 8]) {
    let bits = parseInt(a.slice(from, from + 8), 16) ^ parseInt(b.slice(from, from + 8), 16);
    for (; bits !== 0; bits &= bits - 1) count++;
  }
  return count;
}

/** Tells whether two sketches are of the same task, perhaps reworded. */
export function areAlike(a: string, b: string): boolean {
  return differingBits(a, b) <= MOST_DIFFERING_BITS;
}

const MARKED_CHARACTERS = 32_000;
/** Well under what fits in those characters, so that a repeat with a preamble still holds them all. */
const MARKED_WORDS = 2000;

function wordHashes(text: string | undefined, salt: string): number[] {
  const seed = mix(salt, 2);
  const words = (text ?? "").slice(0, MARKED_CHARACTERS).toLowerCase().split(/[\s.,:;!?()"'`]+/);
  return words.filter(Boolean).map((word) => mix(word, seed));
}

/** A Bloom filter of the title's words, with three bits for each. */
function titleBits({ description }: Task, salt: string): bigint {
  return wordHashes(description, salt).flatMap((hash) => [hash, hash >> 6, hash >> 12])
    .reduce((bits, hash) => bits | 1n << BigInt(hash & 63), 0n);
}

/** The sum of the prompt's first 0, 1, 2… word hashes. Any run of words is a difference of two. */
function prefixSums({ prompt }: Task, salt: string): number[] {
  let sum = 0;
  return [0, ...wordHashes(prompt, salt).map((hash) => sum = (sum + hash) >>> 0)];
}

/** Gives 28 hex digits: a filter of the title's words, a hash of the prompt, and its word count. */
export function markTask(task: Task, salt: string): string {
  const sums = prefixSums(task, salt);
  const count = Math.min(sums.length - 1, MARKED_WORDS);
  const hex = (value: number | bigint, digits: number) => value.toString(16).padStart(digits, "0");
  return hex(titleBits(task, salt), 16) + hex(sums[count]!, 8) + hex(count, 4);
}

/** Makes the test of whether a task holds an earlier one's whole prompt, and its title's words. */
export function compareMarks(
  task: Task,
  salt: string,
): (marks: string) => { hasPrompt: boolean; hasTitle: boolean } {
  const own = once(() => ({ title: titleBits(task, salt), sums: prefixSums(task, salt) }));
  return (marks) => {
    const { title, sums } = own();
    const [hash, count] = [parseInt(marks.slice(16, 24), 16), parseInt(marks.slice(24), 16)];
    return {
      hasPrompt: count > 0 &&
        sums.some((sum, end) => end >= count && (sum - sums[end - count]!) >>> 0 === hash),
      hasTitle: (BigInt(`0x${marks.slice(0, 16)}`) & ~title) === 0n,
    };
  };
}

/** What the log holds of a task. */
export interface LoggedTask {
  sketch?: string;
  marks?: string;
}

/** Takes a decision's hashes of its task, as far as they are in this version's form. */
export function loggedTask(sketch: unknown, marks: unknown): LoggedTask {
  const ifLong = (hex: unknown, digits: number) =>
    typeof hex === "string" && hex.length === digits ? hex : undefined;
  return { sketch: ifLong(sketch, 16), marks: ifLong(marks, 28) };
}

/** Takes the part of a task's marks that stands for its prompt, if it had one. */
export function promptMark(marks: string | undefined): string | undefined {
  return marks?.endsWith("0000") ? undefined : marks?.slice(16);
}

/** Counts the bits in which two tasks' sketches differ: all 64, if either has none. */
export function distanceBetween(a: LoggedTask, b: LoggedTask): number {
  return a.sketch && b.sketch ? differingBits(a.sketch, b.sketch) : 64;
}

/** Tells from the log alone whether a task repeats an earlier one of its session. */
export function isSameTask(
  earlier: LoggedTask,
  later: LoggedTask,
  { hasFailed }: { hasFailed: boolean },
): boolean {
  const [before, after] = [earlier.marks, later.marks];
  const prompt = promptMark(before);
  if (prompt && after?.endsWith(prompt)) return true;
  const distance = distanceBetween(earlier, later);
  if (distance > MOST_DIFFERING_BITS) return false;
  if (hasFailed) return true;
  if (!before || !after) return distance <= MOST_BITS_UNTITLED;
  return [0, 8].every((from) =>
    (parseInt(before.slice(from, from + 8), 16) & ~parseInt(after.slice(from, from + 8), 16)) === 0
  );
}
