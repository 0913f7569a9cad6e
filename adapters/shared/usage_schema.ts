import * as z from "zod/mini";

/** Makes the schema of a `Usage`, as a plugin sends it to the resident process. */
export function usageSchema() {
  const count = z.number().check(z.nonnegative());
  const counts = {
    input: count,
    output: count,
    cacheRead: count,
    cacheWrite: count,
    cacheWriteHour: z.optional(count),
  };
  return z.object({
    model: z.string(),
    part: z.optional(z.string()),
    ...counts,
    above: z.optional(z.record(z.string().check(z.regex(/^\d{1,9}$/)), z.object(counts))),
  });
}
