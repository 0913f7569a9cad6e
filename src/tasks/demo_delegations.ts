/** Tasks of the kind that coding agents delegate, for `deno task start`. */
export const DEMO_DELEGATIONS: { description: string; prompt: string; agentType?: string }[] = [
  {
    description: "Find tax helpers",
    agentType: "Explore",
    prompt: "Search the repository for every place that computes sales tax. List each file and " +
      "function with its line number, and say which of them are exported. Do not change anything.",
  },
  {
    description: "Run the linter",
    prompt: "Run `npm run lint` in packages/web and report the warnings, grouped by rule.",
  },
  {
    description: "Add order pagination",
    prompt:
      "Implement cursor pagination for GET /orders in src/api/orders.ts, following the pattern " +
      "of the customers endpoint. Update the client hook and the orders table, add tests for the " +
      "first, middle and last page, and run `npm test` before you report back.",
  },
  {
    description: "Design the sharding plan",
    prompt: "Our Postgres primary is near its write limit. Design a plan to shard it by tenant: " +
      "compare the options, weigh the trade-offs for cross-tenant reporting, and lay out a " +
      "migration with no downtime.",
  },
  {
    description: "Fix the token check",
    prompt:
      "Change src/auth/middleware.ts so that it verifies the JWT signature and rejects expired " +
      "tokens, and add a test for each case.",
  },
];
