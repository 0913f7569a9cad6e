const BUSY =
  /\b(429|503|529)\b|rate.?limit|usage.limit|too many requests|throttl|overload|capacity|high (demand|load)/i;
const OVERFLOW =
  /\b413\b|too.(long|large)|too many (\w+ )?tokens|maximum context|context.{0,20}(exceed|overflow)|(exceed|out of).{0,50}(context|tokens?\b.{0,20}(limit|allowed))|token.{0,30}exceed/i;
/** These look like the two above, but will come again: a gateway lacks the model, or its output is capped. */
const LASTING =
  /\bno (available|healthy|such)\b.{0,40}model|model.{0,60}not.(found|available|supported)|max_(\w+_)?tokens\W{0,3}(is too|must be)/i;

/**
 * Tells whether the error that ended a child before its first output counts against its model.
 * Gateways word a refusal in any way, so all do but a rate limit, an overload and an overflow.
 */
export function isModelRefusal(error: unknown): boolean {
  if (typeof error !== "string") return false;
  const start = error.slice(0, 1000);
  return LASTING.test(start) || (!BUSY.test(start) && !OVERFLOW.test(start));
}
