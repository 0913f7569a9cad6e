import { tryParseJson } from "../../src/system/json.ts";

const SPLINTERS = [
  ..."{}[]\",:\\\n\r\t\0 -.*(|`'#/<$",
  "\uFEFF",
  "\uD800",
  "\x1b[",
  "é",
  "語",
  "---\n",
  "null",
  "1e999",
  "__proto__",
];
const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1e308,
  "",
  "constructor",
  "__proto__",
  "inherit",
  [],
  {},
  [null],
  [[]],
  { "": {} },
];

const below = (random, count) => Math.floor(random.uniform() * count);

function mutateText(text, random) {
  const start = below(random, text.length + 1);
  const end = start + below(random, 24);
  const [head, slice, tail] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  return random.pick([
    () => head,
    () => head + tail,
    () => head + random.pick(SPLINTERS) + slice + tail,
    () => head + random.pick(SPLINTERS) + tail,
    () => head + slice.toUpperCase() + tail,
    // Long runs are what makes a backtracking pattern or a recursive parser blow up.
    () =>
      head +
      (random.pick([slice, random.pick(SPLINTERS)])).repeat(random.uniform() < 0.02 ? 5000 : 3) +
      tail,
  ])();
}

/** Keeps the JSON valid, so that the mutation reaches the code behind the parser. */
function mutateValue(value, random) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random.uniform() < 0.1) {
    return typeof value === "string" && random.uniform() < 0.5
      ? mutateText(value, random)
      : structuredClone(random.pick(ODD_VALUES));
  }
  const key = random.pick(keys);
  if (random.uniform() < 0.15) delete value[key];
  else value[key] = mutateValue(value[key], random);
  return value;
}

function mutateLine(text, random) {
  const lines = text.split("\n");
  const index = below(random, lines.length);
  const json = tryParseJson(lines[index]);
  if (json === undefined) return mutateText(text, random);
  return lines.with(index, JSON.stringify(mutateValue(json, random))).join("\n");
}

/** Damages a text in one to three places. */
export function mutate(text, random) {
  for (let left = 1 + below(random, 3); left > 0; left--) {
    text = (random.uniform() < 0.6 ? mutateLine : mutateText)(text, random);
  }
  return text;
}
