export function evaluate(text: string): number {
  const tokens: string[] = text.match(/\d+(?:\.\d+)?|\S/g) ?? [];
  const take = (token: string) => tokens[0] === token && tokens.shift();
  function atom(): number {
    if (/^\d/.test(tokens[0] ?? "")) return Number(tokens.shift());
    const value = take("(") ? sum() : undefined;
    if (value === undefined || !take(")")) throw new SyntaxError(`Bad expression: ${text}`);
    return value;
  }
  function power(): number {
    if (take("-")) return -power();
    const base = atom();
    return take("^") ? base ** power() : base;
  }
  function product(): number {
    let value = power();
    for (let sign; (sign = take("*") || take("/"));) {
      value = sign === "*" ? value * power() : value / power();
    }
    return value;
  }
  function sum(): number {
    let value = product();
    for (let sign; (sign = take("+") || take("-"));) value += sign === "+" ? product() : -product();
    return value;
  }
  const value = sum();
  if (tokens.length > 0) throw new SyntaxError(`Unexpected ${tokens[0]}`);
  return value;
}
