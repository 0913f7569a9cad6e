import type { Concept } from "../../classify/concept.ts";

/** Words that tell what kind of work is asked for. A hyphen joins a pair of words. */
export const TASK_TERMS = {
  locate: `find locate locator grep search list enumerate count show print lookup look-up look-for
    where where-is which-file callers usages occurrences references defined inventory glob tally
    fetch display dump catalog catalogue collect gather extract`,
  explore: `explore explorer exploration read skim browse survey scout map-out overview tour
    understand look-at structure layout inspect`,
  report: `summarise summarize summary describe report tell-me explain outline recap paste quote
    verbatim file-paths line-numbers contents snippets excerpts`,
  run: `run rerun execute invoke launch restart install reinstall commit push stage stash checkout
    pull-the clone compile download tail poll runner exit-code git-status git-log regenerate`,
  tidy: `rename typo misspelled spelling bump reformat prettier gofmt rustfmt lint
    linter whitespace indentation indent unused alphabetically alphabetise alphabetize uncomment
    comment-out semicolon newline capitalise capitalize reword copyright gitignore trailing
    formatting formatter mechanical`,
  edit: `change update replace remove delete move set insert append edit modify swap copy adjust
    apply revise increase decrease switch toggle disable enable`,
  implement: `implement build create add write develop integrate wire-up extend support
    introduce make generate scaffold builder engineer developer executor worker feature endpoint
    hook-up handle convert`,
  fix: `fix repair resolve patch bugfix hotfix bug defect address correct-the workaround`,
  symptom: `crash fail broken break wrong incorrect incorrectly unexpected unexpectedly traceback
    exception raises throws panic segfault hang freeze stuck regression expected-behavior
    expected-behaviour actual-behavior to-reproduce no-longer stack-trace doesn-t does-not
    not-work misbehave garbled off-by blank ignored silently instead-of stale missing lost`,
  diagnose: `debug debugger diagnose troubleshoot investigate root-cause why figure-out track-down
    work-out bisect reproduce cause culprit hypothesis hypotheses postmortem`,
  test: `test tester unit-test coverage fixture mock assertion pytest jest vitest playwright cypress
    tdd testcase`,
  docs: `doc document documentation readme changelog docstring jsdoc guide tutorial markdown
    release-notes blog prose comment`,
  review: `review reviewer audit auditor critique critic finder hunt hunter scrutinise scrutinize
    severity diff pull-request vet`,
  verify: `check verify verifier checker confirm validate validator ensure whether compliance`,
  design: `design designer architect architecture architectural redesign rearchitect plan planner
    strategy strategic blueprint roadmap rfc adr propose proposal devise rethink invent formulate
    from-scratch greenfield`,
  judge: `tradeoff trade-off alternatives decide choose weigh evaluate assess recommend
    recommendation compare pros-and versus feasibility should-we prioritise prioritize justify
    arbitrate brainstorm opinion advise`,
  research: `research researcher best-practices literature prior-art web-search papers landscape
    study analyse analyze analysis analyzer synthesise synthesize synthesis trace`,
  restructure: `refactor restructure rewrite migrate migration port overhaul decouple modularise
    modularize split consolidate reorganise reorganize rework upgrade decompose unify untangle`,
  optimise: `optimise optimize optimisation optimization speed-up slow latency throughput profile
    bottleneck performance memory-leak faster allocations`,
  logic: `algorithm parser parse recursion recursive dynamic-programming heuristic solver solve
    interpreter tokenizer lexer graph-traversal topological shortest permutation combination
    subsequence substring subarray palindrome prime matrix integer compute calculate minimum maximum
    edge-case corner-case overflow rounding timezone unicode backtracking complexity intervals
    return-true returns-the given-a given-an write-a state-machine regex precedence`,
  systems: `distributed consensus shard replication failover multi-region multi-tenant multitenant
    microservice monolith scalability consistency partition event-sourcing cqrs saga raft paxos crdt
    exactly-once zero-downtime high-availability fault-tolerant disaster-recovery protocol compiler
    scheduler allocator garbage-collector kernel invariant outage backpressure storage-engine
    type-system cluster`,
  broad: `end-to cross-cutting entire whole across system-wide platform every-service all-services
    large-scale significant major multi-phase phased wave framework subsystem`,
  rigour: `adversarial adversary refute rigorous prove proof formal formally correctness subtle
    critical deep deeply skeptical intermittent intermittently nondeterministic non-deterministic
    sporadic randomly occasionally heisenbug corruption corrupt flaky soundness attack think-hard
    in-production under-load failure-modes ultrathink`,
  detail: `exactly exact line single one-line only-change nothing-else constant label placeholder
    wording colour color padding margin string-literal version tooltip title heading`,
  polish: `reuse duplication duplicate simplify simplification readability naming style conventions
    quality efficiency cleanup clean-up nit dead-code maintainability accessibility`,
  read_only: `read-only readonly not-modify not-edit not-change not-write no-edits no-changes
    research-only report-only`,
  question: `what which how does is-there are-there who how-many`,
} satisfies Partial<Record<Concept, string>>;
