import * as z from "zod/mini";

/** Makes a schema for one of some words, typed in any letter case. */
export function anyCase<Word extends string>(words: readonly Word[]): z.ZodMiniType<Word> {
  const restore = (text: string) =>
    words.find((word) => word.toLowerCase() === text.trim().toLowerCase());
  return z.pipe(
    z.transform((value: unknown) => typeof value === "string" ? restore(value) : value),
    z.enum(words),
  );
}
