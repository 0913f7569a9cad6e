type Node = { accepts?: (character: string) => boolean; next: Node[] };
type Fragment = [start: Node, end: Node];

function compile(tokens: string[]): Fragment {
  const [start, end]: Fragment = [{ next: [] }, { next: [] }];
  let tail = start;
  for (let token; (token = tokens.shift()) && token !== ")";) {
    if (token === "|") {
      tail.next.push(end);
      tail = start;
      continue;
    }
    const literal = token;
    const reader: Node = { accepts: (it) => literal === "." || it === literal.at(-1), next: [] };
    const [first, last] = token === "(" ? compile(tokens) : [reader, reader];
    const after: Node = { next: [] };
    tail.next.push(first);
    last.next.push(after);
    while (["*", "+", "?"].includes(tokens[0]!)) {
      const repeat = tokens.shift();
      if (repeat !== "+") tail.next.push(after);
      if (repeat !== "?") last.next.push(first);
    }
    tail = after;
  }
  tail.next.push(end);
  return [start, end];
}

function closure(nodes: Node[]): Node[] {
  const reached = new Set(nodes);
  for (const node of reached) if (!node.accepts) node.next.forEach((next) => reached.add(next));
  return [...reached];
}

export function matches(pattern: string, text: string): boolean {
  const [start, end] = compile(pattern.match(/\\?[^]/g) ?? []);
  let nodes = closure([start]);
  for (const character of text) {
    nodes = closure(nodes.flatMap((node) => node.accepts?.(character) ? node.next : []));
  }
  return nodes.includes(end);
}
