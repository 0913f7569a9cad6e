import * as z from "zod/mini";
import { TIERS } from "../core/catalog/tier.ts";
import type { RouteContext } from "../core/route/context.ts";
import type { QuotaSnapshot } from "../core/route/quota.ts";
import { quotaSnapshotSchema } from "../store/settings/quota_file.ts";
import { coded } from "../system/hook_error.ts";

/** What any harness's payload may add to steer the router. */
export type PayloadOptions = Pick<
  RouteContext,
  "session" | "metadata" | "unavailable" | "included" | "quota"
>;

const KEYS = [
  "session_models",
  "available_models",
  "model_metadata",
  "unavailable_models",
  "included_models",
  "usage_quota",
];

function ownSnapshot(value: unknown, harness: string): QuotaSnapshot | undefined {
  const { data } = quotaSnapshotSchema().safeParse(value);
  return data?.harness === harness ? data : undefined;
}

function parseOptions(payload: Record<string, unknown>, harness: string): PayloadOptions {
  const ids = z.nullish(z.array(z.string()));
  const price = z.optional(z.number().check(z.nonnegative()));
  const descriptor = z.object({
    id: z.string(),
    tier: z.enum(TIERS),
    efforts: z.optional(z.array(z.string())),
    input_per_million: price,
    output_per_million: price,
  });
  const options = z.object({
    session_models: ids,
    available_models: ids,
    model_metadata: z.nullish(z.array(z.unknown())),
    unavailable_models: ids,
    included_models: ids,
  }).parse(payload);

  const metadata = [];
  const malformed = new Set<string>();
  for (const entry of options.model_metadata ?? []) {
    const { data } = descriptor.safeParse(entry);
    if (data) {
      const { id, tier, efforts, input_per_million: input, output_per_million: output } = data;
      // Here an empty list restricts nothing.
      metadata.push({ id, tier, efforts: efforts?.length ? efforts : undefined, input, output });
    } else if (typeof Object(entry).id === "string") malformed.add(Object(entry).id);
  }
  const listed = options.session_models ?? options.available_models;
  return {
    session: listed ? { ids: listed, ordered: listed === options.session_models } : undefined,
    metadata,
    unavailable: [...options.unavailable_models ?? [], ...malformed],
    included: options.included_models ?? undefined,
    quota: payload.usage_quota
      ? { source: "payload", snapshot: ownSnapshot(payload.usage_quota, harness) }
      : undefined,
  };
}

/** Reads a payload's model lists, metadata and quota. A malformed descriptor disqualifies its id. */
export function payloadOptions(payload: Record<string, unknown>, harness: string): PayloadOptions {
  if (!KEYS.some((key) => key in payload)) return {};
  return coded("INVALID_EVENT", () => parseOptions(payload, harness));
}
