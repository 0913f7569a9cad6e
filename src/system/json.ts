import * as z from "zod/mini";
import { UnusableFile } from "./files.ts";

function describeIssue(issue: z.core.$ZodIssue): string {
  const place = issue.path.length > 0 ? `"${issue.path.join(".")}"` : "the top level";
  switch (issue.code) {
    case "unrecognized_keys":
      return `${place} has the unknown field "${issue.keys.join('", "')}"`;
    case "invalid_value":
      return `${place} must be ${issue.values.join(" or ")}`;
    case "invalid_type":
      return `${place} must be of type ${issue.expected}`;
    default:
      return `${place} has a value that is not allowed`;
  }
}

/** Parses and validates a file's text. Throws an {@linkcode UnusableFile} that names the cause. */
export function parseJson<Value>(
  text: string,
  { path, schema }: { path: string; schema: z.ZodMiniType<Value> },
): Value {
  let json;
  try {
    // `trimStart` also drops a byte order mark.
    json = JSON.parse(text.trimStart());
  } catch (error) {
    throw new UnusableFile(path, `is not valid JSON: ${(error as Error).message}`);
  }
  return validate(json, { path, schema });
}

/** Validates what a file holds. Throws an {@linkcode UnusableFile} that names the cause. */
export function validate<Value>(
  json: unknown,
  { path, schema }: { path: string; schema: z.ZodMiniType<Value> },
): Value {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  throw new UnusableFile(
    path,
    `is not valid: ${result.error.issues.slice(0, 3).map(describeIssue).join("; ")}`,
  );
}

/** Parses JSON from a source where a bad item is skipped, such as one line of a transcript. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    return undefined;
  }
}

/** Drops an object's null fields, which mean the same as absent ones. Any other value stays. */
export function withoutNulls(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
}

/** Makes a schema for one of some words, typed in any letter case. */
export function anyCase<Word extends string>(words: readonly Word[]): z.ZodMiniType<Word> {
  const restore = (text: string) =>
    words.find((word) => word.toLowerCase() === text.trim().toLowerCase());
  return z.pipe(
    z.transform((value: unknown) => typeof value === "string" ? restore(value) : value),
    z.enum(words),
  );
}
