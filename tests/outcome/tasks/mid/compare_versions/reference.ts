function compareParts(a: string[], b: string[]): number {
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    const [x, y] = [a[index]!, b[index]!];
    if (x === y) continue;
    const [isNumberX, isNumberY] = [x, y].map((part) => /^\d+$/.test(part));
    if (isNumberX !== isNumberY) return isNumberX ? -1 : 1;
    return (isNumberX ? BigInt(x) < BigInt(y) : x < y) ? -1 : 1;
  }
  return Math.sign(a.length - b.length);
}

function parse(version: string): { core: string[]; pre?: string[] } {
  const [, core, pre] = /^([\d.]+)(?:-([^+]+))?/.exec(version)!;
  return { core: core!.split("."), pre: pre?.split(".") };
}

export function compareVersions(a: string, b: string): number {
  const [x, y] = [parse(a), parse(b)];
  return compareParts(x.core, y.core) ||
    (x.pre && y.pre ? compareParts(x.pre, y.pre) : Number(!x.pre) - Number(!y.pre));
}
