import type { Concept } from "../../core/classify/concept.ts";

/** Words that tell what kind of work is asked for. A hyphen joins a pair of words. */
export const WORK_TERMS = {
  locate: `find locate locator grep search list enumerate count show print lookup look-up look-for
    where callers usages occurrences references defined inventory glob tally fetch dump catalog
    catalogue collect gather grab point-me identify scan scanner retrieve`,
  explore: `explore explorer exploration read skim browse survey scout map-out overview tour
    understand look-at look-through structure inspect discover familiarize`,
  report: `summarise summarize summary describe report tell-me give-me explain outline recap paste
    quote verbatim file-paths line-numbers contents snippets excerpts gist tldr`,
  question: `what which how is-there are-there who do-we`,
  run: `run rerun execute invoke launch restart install reinstall commit push stage stash checkout
    clone compile download tail runner exit-code git-status git-log regenerate rebuild ls cat curl`,
  verify: `check verify verifier checker confirm validate validator ensure whether compliance`,
  research: `research researcher best-practices literature prior-art web-search papers landscape
    study analyse analyze analysis analyzer analyst synthesise synthesize synthesis trace`,
  tidy:
    `rename typo misspelled spelling grammar bump format reformat prettier gofmt rustfmt lint linter
    eslint ruff whitespace indentation indent unused alphabetically alphabetise alphabetize
    uncomment semicolon newline capitalise capitalize lowercase uppercase reword
    copyright gitignore trailing formatter mechanical reorder tidy proofread`,
  docs: `doc document documentation readme changelog docstring jsdoc godoc javadoc guide tutorial
    markdown release-notes prose comment`,
  test: `test tester unit-test coverage fixture mock assertion pytest jest vitest playwright cypress
    tdd testcase`,
  edit: `change update replace move set insert append edit modify swap copy adjust apply revise
    increase decrease switch toggle enable tweak turn-on put reset flip point restore revert rollback roll-back
    send merge expose open-up scale-down`,
  erase: `delete drop truncate destroy prune overwrite nuke tear-down terminate discard flush
    empty-the empty-out clear deprovision unpublish obliterate clean-out`,
  weaken: `disable turn-off switch-off comment-out remove strip rid skip bypass loosen relax weaken
    suppress silence ignore deactivate lower circumvent stop-checking stop-verifying stop-validating
    stop-requiring take-out rip-out widen lift`,
  ship: `deploy redeploy publish promote roll-out ship go-live cut-over release-the release-version
    release-v`,
  implement: `implement build create add write develop integrate wire-up extend support introduce
    make generate scaffold builder engineer developer executor hook-up handle convert set-up
    configure allow enforce prevent store finish complete-task complete-item complete-step coder coordinate orchestrate`,
  fix:
    `fix repair resolve patch bugfix hotfix bug defect flaw weakness workaround mitigate remediate address-the address-review`,
  diagnose: `debug debugger diagnose troubleshoot investigate root-cause why figure-out track-down
    work-out find-out look-into bisect reproduce cause culprit hypothesis hypotheses postmortem`,
  review: `review reviewer audit auditor critique critic finder hunt hunter scrutinise scrutinize
    severity vet`,
  design: `design designer architect architecture architectural redesign rearchitect plan planner
    strategy strategic blueprint roadmap rfc adr propose proposal devise rethink invent formulate
    from-scratch greenfield come-up`,
  judge: `tradeoff trade-off alternatives decide choose weigh evaluate assess recommend
    recommendation compare pros-and versus feasibility should-we prioritise prioritize justify
    arbitrate brainstorm opinion advise`,
  restructure: `refactor restructure rewrite overhaul decouple modularise modularize split
    consolidate reorganise reorganize rework decompose unify untangle revamp break-up`,
  migrate: `migrate migration upgrade backfill cutover modernise modernize modernization`,
  optimise: `optimise optimize optimisation optimization speed-up slow latency throughput
    bottleneck performance memory-leak faster allocations`,
} satisfies Partial<Record<Concept, string>>;

/** Words that tell what the work is like. */
export const QUALITY_TERMS = {
  symptom: `crash fail broken break wrong wrongly incorrect incorrectly unexpected unexpectedly
    exception raises throws panic segfault hang freeze stuck regression cannot error complains
    no-longer stack-trace doesn-t does-not isn-t is-not won-t
    not-work misbehave garbled mangled off-by ignored silently instead-of stale lost lose disappear
    vanish twice inconsistent mismatch false-positive flicker glitch does-nothing although stops
    missing hardcoded hard-coded invalid undefined nan mutates even-though should-be should-not used-to`,
  bug_report: `traceback expected to-reproduce reproduction repro actual-behavior actual-behaviour
    current-behavior actual-results the-bug bug-description bug-summary bug-report feature-request
    minimal-example would-expect i-expect be-nice i-think i-believe i-get i-tried i-noticed seems
    thanks happens what-happened it-works worked additional-context`,
  logic: `algorithm parser parse recursion recursive recursively dynamic-programming heuristic
    solver solve interpreter tokenizer lexer traversal topological shortest longest smallest
    largest permutation combination subsequence substring subarray palindrome prime matrix integer
    compute calculate minimum maximum edge-case corner-case overflow rounding timezone unicode
    backtracking intervals return-true returns-the given-a given-an given-two state-machine regex
    precedence digits array tuple sum product-of divisible modulo factorial fibonacci vowels
    consecutive adjacent distinct ascending descending odd median nth kth linked-list binary-tree
    binary-search bitwise function-that function-to function-which positive negative elements
    characters numbers sequence puzzle def letters are-given be-given`,
  systems: `distributed consensus shard replication replica failover multi-region multi-tenant
    multitenant multi-tenancy microservice monolith scalability scalable scale consistency
    partition event-sourcing event-driven cqrs saga raft paxos crdt exactly-once zero-downtime
    downtime high-availability fault-tolerant disaster-recovery protocol compiler allocator
    garbage-collector kernel invariant outage backpressure storage-engine type-system cluster
    leader-election quorum write-ahead jit bytecode query-planner service-mesh million billion
    eventual regions gossip byzantine two-phase split-brain vector-clock mvcc wal fsync
    durability serializable snapshot-isolation borrow-checker type-inference numerically`,
  broad: `cross-cutting entire whole across system-wide platform every-service all-services
    large-scale significant major multi-phase phased wave framework subsystem throughout
    long-term company-wide ground-up`,
  rigour:
    `adversarial adversarially adversary refute properly is-correct sound counterexample interleaving can-ever ever violate
    preserves equivalent unsound undefined-behavior undefined-behaviour rigorous prove proof formal formally
    correctness subtle critical deep deeply skeptical intermittent intermittently nondeterministic
    non-deterministic sporadic sporadically randomly occasionally heisenbug corruption corrupt
    soundness think-hard under-load failure-modes ultrathink guarantee elusive rare`,
  detail: `exactly exact line single one-line only-change nothing-else constant label placeholder
    wording colour color padding margin font version tooltip title heading variable footer icon
    logo url spacing css-class badge caption bold italic blue green red pixel px alt aria bracket
    comma blank sentence year port default-value null-check nil-check
    prop getter setter enum annotation import statement todo banner link text message
    attribute field deprecated`,
  artifact:
    `file folder directory path repo repository codebase script config configuration settings
    json yaml yml toml dockerfile makefile lockfile package dependency branch tag log
    output env environment-variable license licence workspace git npm yarn pnpm pip cargo gh name
    definition declared signature`,
  clause: `when after so-that while unless until whenever based-on depending according including
    without-breaking preserving keeping respecting`,
  polish:
    `polish refine improve redundancy reuse duplication duplicate simplify simplification readability naming style conventions
    quality efficiency cleanup clean-up nit dead-code maintainability accessibility`,
  feature: `feature endpoint pagination caching retry backoff wizard dashboard widget
    middleware webhook notification upload importer exporter filtering autocomplete crud service
    integration responsive websocket queue api client server module component page screen flow
    system pipeline handler logic sync streaming scheduler editor plugin cli sdk batch realtime
    real-time offline internationalization localization analytics metrics tracing graphql`,
  read_only: `read-only readonly not-modify not-edit not-change no-edits no-changes research-only
    report-only change-nothing`,
  pointer: `plan-md todo-md tasks-md spec-md the-plan the-spec the-ticket instructions next-task
    next-step next-item remaining-tasks as-described as-discussed as-specified as-planned continue
    proceed carry-out pick-up left-off checklist backlog
    do-task do-step do-what from-plan of-plan md-says follow-it`,
} satisfies Partial<Record<Concept, string>>;
