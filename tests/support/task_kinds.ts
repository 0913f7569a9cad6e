const SUBJECTS = [
  "orders",
  "inventory",
  "shipping",
  "catalogue",
  "reviews",
  "newsletter",
  "search",
  "warehouse",
  "returns",
  "calendar",
  "gallery",
  "comments",
  "bookings",
];

const ENDINGS = [
  "",
  " Work on the current branch.",
  " The code is under packages/core.",
  " Keep the answer short.",
  " Tell me when it is done.",
];

/** Several wordings of each kind of task. `%` stands for its subject. */
const WORDINGS = {
  tests: [
    "Write unit tests for the % service, covering empty input and the usual cases.",
    "Write tests for the % module and cover each exported function.",
    "Write integration tests for the % endpoint with the existing fixtures.",
    "Write snapshot tests for the % page.",
  ],
  docs: [
    "Document the % API in the reference manual, with an example for each call.",
    "Document how the % module is configured, in docs/%.md.",
    "Document the public functions of the % package with docstrings.",
    "Document the % webhooks for our partners.",
  ],
  reviews: [
    "Review the pull request that changes the % page and give your comments.",
    "Review the latest commit to the % module for style and naming.",
    "Review the diff of the % branch against our conventions.",
    "Review the new % component before we merge it.",
  ],
  fixes: [
    "Fix the wrong date format on the % page.",
    "Fix the failing pagination in the % list.",
    "Fix the bug where the % form loses its input.",
    "Fix the broken sort order of the % table.",
  ],
  renames: [
    "Rename the % helper to match the new naming scheme.",
    "Rename the field `kind` to `type` in the % module.",
    "Rename the % folder and its imports.",
    "Rename the constants in %.ts to upper case.",
  ],
  features: [
    "Implement CSV export for the % page, with a button in the toolbar.",
    "Add a date filter to the % list and its endpoint.",
    "Build a settings dialog for the % screen.",
    "Implement pagination for the % endpoint.",
  ],
  lookUps: [
    "Find where the % module is defined and list the files that import it.",
    "List the files in the % folder.",
    "Search for every use of the % client and report the paths.",
    "Find the tests of the % service and list their names.",
  ],
};

/** The names of the kinds of task that {@linkcode tasksOfKind} writes. */
export const KINDS = Object.keys(WORDINGS);

/** Writes up to 260 different tasks of one kind. */
export function tasksOfKind(kind, count) {
  return Array.from({ length: count }, (_, i) => ({
    prompt:
      WORDINGS[kind][i % WORDINGS[kind].length].replaceAll("%", SUBJECTS[i % SUBJECTS.length]) +
      ENDINGS[i % ENDINGS.length],
  }));
}
