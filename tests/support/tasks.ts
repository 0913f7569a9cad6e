/** Delegations whose tier is beyond doubt. */
export const LOOK_UP = {
  description: "Find callers",
  prompt: "Find where addTax is defined and list every file that calls it. Report the paths only.",
};

/** A look-up that no one would take for a repeat of the first. */
export const LISTING = { description: "List files", prompt: "List the YAML files under config/." };

export const IMPLEMENTATION = {
  description: "Add CSV export",
  prompt:
    "Implement CSV export for the orders page. Add an endpoint next to the existing JSON one, " +
    "reuse the order filters, add a download button to the toolbar, and write unit tests for it.",
};

export const AUTH_REDESIGN = {
  description: "Redesign authentication",
  prompt:
    "Redesign our authentication: replace session cookies with rotating OAuth refresh tokens, " +
    "weigh the trade-offs, and plan a migration that keeps every service's access checks correct.",
};

/** Needs the frontier tier, and carries no risk. */
export const HARD_TASK = {
  description: "Design the layout engine",
  prompt:
    "Design a new architecture for the chart layout engine. Work out why incremental layout " +
    "diverges on nested panels, weigh three designs against each other, and prove that the " +
    "one you choose terminates.",
};
