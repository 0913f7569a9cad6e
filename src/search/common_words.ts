import { stem } from "./terms.ts";

const GRAMMAR = `a about above after again against also although am an and another any
anything are aren as at be because been before being below between both but by can cannot could
couldn d did didn do does doesn doing don done during each either else even ever every for from
had has hasn have haven having he her here him his how however i if in instead into is isn it its
itself just let lets ll m may me might mine more most much must my myself neither no nor not now
of off on once only onto or other otherwise our ours over own please pls rather re s same shall
she should shouldn since so some something such t than that the their them then there therefore
these they this those though through thus to too under until up upon us ve very via was wasn we
were weren what whatever when where whether which while who whom whose why will with within
without won would wouldn yet you your yours`;

const CONVERSATION = `absolutely actually afternoon agree ah ahead all almost already alright
always amazing answer anyway apologies appreciate approach approve ask assume away awesome back
bad beautiful believe best better big bit break brief brilliant bye call care careful carry
certain chance cheers choice choose cleaner clear close come confident confirm confuse continue
cool correct course day decide definitely detail difference different double down earlier easy
elaborate end enough evening everything exactly excellent explain explanation fair fantastic far
fast feel few figure fine finish first follow forget friend further get give glad go goes going
gone good goodbye got gotcha great guess ha haha hang happen happy hard hear hello help hey hi hm
hmm hold honest hope hour huh idea ignore indeed interesting item job keep kind know last late
later leave left less lgtm like likely list little locally lol long longer look lot love lunch
made make many matter maybe mean meant mind minute mistake moment morning move much need never
nevermind new next nice night nope nothing np oh ok okay old one oops opinion option out pause
perfect perhaps pick plan point possible prefer pretty previous probably problem proceed progress
put question quick quite read ready real really reason reasonable recap recommend remain remember
repeat reply rest resume right safe said say scratch second see seem sense short shorter show
simple skip slow small somehow soon sorry sound start step still stop stuck stuff suggest
summarise summarize summary super suppose sure take talk tell thank thanks thing think third
thought three thx time today together told tomorrow totally tried true try two ty ugh understand
understood use used using wait walk want way week weird welcome well went whole wonderful word
worry wow wrap wrong yeah yep yes yesterday yup`;

const WORKFLOW = `add amend apply branch bug build change check chore ci clean cleanup code
commit create delete deploy diff draft edit error fail failure feat feature file fix format git
green implement issue line lint main master merge message open origin output pass pr publish pull
push rebase redo refactor release remove request rerun result retry revert review run save ship
squash stage stash status suite tag task test undo update version work write`;

/** How much a word of a prompt says about where to look. */
export type WordClass = "grammar" | "common" | "topic";

/** Makes the function that classes a lower-case word. */
export function wordClassifier(): (word: string) => WordClass {
  const grammar = new Set(GRAMMAR.split(/\s/));
  const common = new Set(`${CONVERSATION} ${WORKFLOW}`.split(/\s/));
  const commonStems = new Set(Array.from(common, stem));
  return (word) => {
    if (grammar.has(word)) return "grammar";
    // "building" is as common as "build", but a "builder" is a thing in the code.
    const isInflected = !/[eo]rs?$/.test(word) && commonStems.has(stem(word));
    return isInflected || common.has(word.replace(/s$/, "")) || /^\d+$/.test(word)
      ? "common"
      : "topic";
  };
}
