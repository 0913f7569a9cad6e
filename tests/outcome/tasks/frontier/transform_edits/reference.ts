export type Edit = (number | string)[];

export function transform(a: Edit, b: Edit): [Edit, Edit] {
  const units = (edit: Edit): Edit =>
    edit.flatMap((part) =>
      typeof part === "string" ? [part] : Array(Math.abs(part)).fill(Math.sign(part))
    );
  const [left, right] = [units(a), units(b)];
  const [a2, b2]: [Edit, Edit] = [[], []];
  while (left.length > 0 || right.length > 0) {
    const [x, y] = [left[0], right[0]];
    if (typeof x === "string") {
      a2.push(left.shift()!);
      b2.push(x.length);
    } else if (typeof y === "string") {
      a2.push(y.length);
      b2.push(right.shift()!);
    } else {
      if (right.shift() === 1) a2.push(x!);
      if (left.shift() === 1) b2.push(y!);
    }
  }
  return [a2, b2];
}
