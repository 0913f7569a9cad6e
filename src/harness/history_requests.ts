import { LONG_CONTEXT_SIZES } from "../core/catalog/weighted_usage.ts";
import {
  addCounts,
  noTokens,
  ofOneRequest,
  requestSize,
  sumUsage,
  totalTokens,
  type Usage,
} from "./usage.ts";

/** One request in a history. */
export interface PastRequest {
  /** The same in each copy of its response, or 0 if the response has no id. */
  key: number;
  /** In milliseconds since the epoch, or 0 if unknown. */
  time: number;
  /** It is no step of the conversation, such as a title or an advisor's answer. */
  isAside: boolean;
  usage: Usage;
}

/** A thread's requests, in order. A history has many, so they are packed as numbers. */
export interface Requests {
  models: string[];
  numbers: Float64Array;
}

const FIELDS = 9;

/** Hashes to 53 bits, which a million responses are most unlikely to share. */
function keyOf(id: string, size: number): number {
  let [low, high] = [0x811c9dc5 ^ size, 0x9e3779b9];
  for (let at = 0; at < id.length; at++) {
    const code = id.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Collects one thread's requests. */
export class RequestLog {
  readonly #models: string[] = [];
  readonly #numbers: number[] = [];
  readonly #places = new Map<number, number>();

  /** Takes the next response. One that comes again, as in each of its rows, replaces its counts. */
  add(usage: Usage, { id, time = 0, isAside = false }: RequestFacts): void {
    if (totalTokens(usage) === 0) return;
    // Some gateways give every response one id, but no two requests of a thread are the same size.
    const key = id ? keyOf(id, requestSize(usage)) : 0;
    let model = this.#models.indexOf(usage.model);
    // A name cut from a chunk of the file would keep the whole chunk alive, so it is copied.
    if (model < 0) model = this.#models.push([...usage.model].join("")) - 1;
    const numbers = this.#numbers;
    let at = this.#places.get(key) ?? numbers.length;
    if (key) this.#places.set(key, at);
    numbers[at++] = key;
    numbers[at++] = time;
    numbers[at++] = Number(isAside);
    numbers[at++] = model;
    numbers[at++] = usage.input;
    numbers[at++] = usage.output;
    numbers[at++] = usage.cacheRead;
    numbers[at++] = usage.cacheWrite;
    numbers[at] = usage.cacheWriteHour ?? 0;
  }

  /** Gives the requests so far, without the first few. */
  pack({ skip = 0 } = {}): Requests {
    return { models: this.#models, numbers: new Float64Array(this.#numbers.slice(skip * FIELDS)) };
  }
}

/** What a history says of a response besides its tokens. */
export interface RequestFacts {
  id?: string;
  time?: number;
  isAside?: boolean;
}

/** Unpacks a thread's requests. */
export function unpack({ models, numbers }: Requests): PastRequest[] {
  const requests = [];
  for (let at = 0; at < numbers.length; at += FIELDS) {
    const usage = {
      model: models[numbers[at + 3]!]!,
      input: numbers[at + 4]!,
      output: numbers[at + 5]!,
      cacheRead: numbers[at + 6]!,
      cacheWrite: numbers[at + 7]!,
      cacheWriteHour: numbers[at + 8]!,
    };
    requests.push({
      key: numbers[at]!,
      time: numbers[at + 1]!,
      isAside: numbers[at + 2] === 1,
      usage,
    });
  }
  return requests;
}

/** Gives the size of a thread's first request. */
export function firstSize(requests: Requests | undefined): number | undefined {
  const [first] = requests
    ? unpack({ ...requests, numbers: requests.numbers.subarray(0, FIELDS) })
    : [];
  return first && requestSize(first.usage);
}

/** Gives the times of a thread's first and last request, as far as they are known. */
export function timesOf({ numbers }: Requests): number[] {
  return [numbers[1], numbers.at(1 - FIELDS)].flatMap((time) => time || []);
}

/** Adds up requests by model and size, which is much faster than marking each long one. */
export class RequestTotals {
  readonly #bands = new Map<string, Usage[]>();

  add(usage: Usage): void {
    const { model } = usage;
    const size = requestSize(usage);
    let band = 0;
    while (size > (LONG_CONTEXT_SIZES[band] ?? Infinity)) band++;
    let bands = this.#bands.get(model);
    if (!bands) this.#bands.set(model, bands = []);
    addCounts(bands[band] ??= { model, ...noTokens() }, usage);
  }

  /** The tokens for each model. */
  list(): Usage[] {
    return sumUsage(
      [...this.#bands.values()].flatMap((bands) =>
        bands.flatMap((total, band) => ofOneRequest(total, (LONG_CONTEXT_SIZES[band - 1] ?? 0) + 1))
      ),
    );
  }
}

/** Adds up a thread's tokens, for each model. */
export function usageOf(requests: Requests | undefined): Usage[] {
  const totals = new RequestTotals();
  for (const { usage } of requests ? unpack(requests) : []) totals.add(usage);
  return totals.list();
}
