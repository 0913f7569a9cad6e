import { chunk } from "./chunk.ts";
import { numberAt } from "./scan.ts";

const FORM = "0000-00-00T00:00:00.000Z";
const MARKS = [4, 7, 10, 13, 16, 19, 23].map((place) => ({ place, byte: FORM.charCodeAt(place) }));

let lastDate = NaN;
let lastMidnight = NaN;

/** Reads a stretch of the chunk as `Date.parse` does, calling it only once a day for the hook's form. */
export function timeAt(start: number, end: number): number {
  const part = (place: number, digits = 2) => numberAt(start + place, start + place + digits);
  if (
    end - start === FORM.length &&
    MARKS.every(({ place, byte }) => chunk.bytes.getUint8(start + place) === byte)
  ) {
    const date = part(0, 4) * 10_000 + part(5) * 100 + part(8);
    if (date !== lastDate) {
      lastDate = date;
      lastMidnight = Date.parse(chunk.text.slice(start, start + 10) + FORM.slice(10));
    }
    const [hour, minute, second] = [part(11), part(14), part(17)];
    const at = lastMidnight + ((hour * 60 + minute) * 60 + second) * 1000 + part(20, 3);
    if (date && at && hour < 24 && minute < 60 && second < 60) return at;
  }
  return Date.parse(chunk.text.slice(start, end));
}
