import { quoted, quotedList } from "../../table/wording.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import type { Study } from "../problem/problem.ts";
import { type Caution, cautionsOn, leaksInUse } from "./cautions.ts";
import type { Comparison } from "./comparison.ts";
import { describeReference, evidenceOn } from "./evidence.ts";
import { type Headline, noPickHeadline, pickHeadline, untestedHeadline } from "./headline.ts";
import type { Reference } from "./reference.ts";
import type { Leaderboard } from "./standings.ts";

export interface Verdict {
  /** `untested` reports only who leads on the held-out rows. Only `pick` recommends a tree. */
  kind: "untested" | "pick" | "borderline" | "none" | "leak";
  /** The id of the learner whose tree to use. */
  pick: string | null;
  /** The id of a learner whose tree is smaller than the pick's, and does about as well. */
  alternative: string | null;
  headline: Headline;
  /** The figures behind the headline, or why there are none. */
  evidence: string;
  /** The sentence that `evidence` gains once the forest is scored. */
  onForest?: string;
  /** The columns that give the target away, and that the user has neither included nor excluded. */
  leaks: string[];
  cautions: Caution[];
}

export function verdictOn(
  comparison: Comparison<Predictor>,
  leaderboard: Leaderboard,
  reference?: Reference,
): Verdict {
  const { study } = comparison;
  const { outcome, plan, error } = leaderboard;
  const leaks = study.guards.flatMap(({ kind, column }) => (kind === "leak" ? (column ?? []) : []));
  // A leak is left out, unless that would leave nothing to learn from.
  const used = leaksInUse(comparison).filter((column) => leaks.includes(column));
  const picked = used.length > 0 || outcome?.pick === undefined ? undefined : outcome.tested[outcome.pick];
  const smaller =
    picked && outcome?.alternative !== undefined ? outcome.tested[outcome.alternative] : undefined;
  const common = {
    pick: picked?.id ?? null,
    alternative: smaller?.id ?? null,
    leaks,
    cautions: cautionsOn(comparison, leaderboard, picked),
  };
  if (used.length > 0) return { ...common, kind: "leak", ...leakWording(used, study) };
  if (!outcome || !plan) {
    const evidence = error ? `Whether that is real could not be tested. ${error}` : "";
    return {
      ...common,
      kind: "untested",
      headline: untestedHeadline(comparison),
      evidence,
    };
  }
  const onForest = reference && describeReference(reference, outcome, study);
  return {
    ...common,
    kind: picked ? "pick" : outcome.borderline === undefined ? "none" : "borderline",
    headline:
      outcome.pick === undefined
        ? noPickHeadline(outcome, study)
        : pickHeadline(outcome, outcome.pick, study),
    evidence: [...evidenceOn(outcome, plan, leaderboard, study), onForest ?? []].flat().join(" "),
    onForest,
  };
}

function leakWording(leaks: string[], { problem }: Study): Pick<Verdict, "headline" | "evidence"> {
  const [gives, it, is] = leaks.length === 1 ? ["gives", "it", "is"] : ["give", "them", "are"];
  return {
    headline: {
      stress: `${quotedList(leaks)} ${gives} away ${quoted(problem.target)}`,
      rest: `, so these scores cannot be trusted.`,
    },
    evidence: `No other column is left to learn from. If ${leaks.length === 1 ? "it" : "they"} really ${is} known beforehand, include ${it} to get a verdict.`,
  };
}
