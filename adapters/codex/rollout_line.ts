import * as z from "zod/mini";
import { tryParseJson } from "../../src/system/json.ts";
import { HEAD_BYTES } from "../../src/system/lines_from_end.ts";
import { once } from "../../src/system/memo.ts";

type Typed = { type?: unknown };

/** One line of a rollout. */
export interface RolloutLine<Payload> {
  timestamp?: string;
  ordinal?: number;
  payload: Payload;
}

/** Gives a line if it is of one kind and well formed, and else undefined. */
export type LineReader<Payload> = (line: string) => RolloutLine<Payload> | undefined;

/** Makes the reader of lines whose `type`, or whose payload's or item's, is `kind`. */
export function lineReader<Payload>(
  kind: string,
  payload: () => z.ZodMiniType<Payload>,
): LineReader<Payload> {
  const marker = `"${kind}"`;
  const schema = once((): z.ZodMiniType<RolloutLine<Payload>> =>
    z.object({
      timestamp: z.optional(z.string()),
      ordinal: z.optional(z.number()),
      payload: payload(),
    })
  );
  return (line) => {
    if (!line.slice(0, HEAD_BYTES).includes(marker)) return undefined;
    const json = tryParseJson(line) as Typed & { payload?: Typed & { item?: Typed } } | undefined;
    if (![json, json?.payload, json?.payload?.item].some((part) => part?.type === kind)) {
      return undefined;
    }
    return schema().safeParse(json).data;
  };
}

/** Reads the model and effort with which a turn starts. */
export const readTurnContext = lineReader(
  "turn_context",
  () => z.object({ model: z.string(), effort: z.nullish(z.string()) }),
);
