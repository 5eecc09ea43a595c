import { atOnce } from "../../../core/pacer.ts";
import type { Split } from "../../../tree/tree.ts";
import { CHANNELS, CUT_CHANNELS, type Evidence } from "../format.ts";
import type { GrowingNode } from "../node.ts";
import { planCuts } from "../plan.ts";
import { splitOf } from "../scores.ts";
import { type Survey, surveyInSteps } from "../survey.ts";

export const surveyOf = (node: GrowingNode): Survey | undefined => atOnce(surveyInSteps(node));

export const allSlots = ({ cuts }: Survey): number[] => [...cuts.keys()].filter((slot) => cuts[slot] >= 0);

/** Every cut of a node, planned: the split that it would become, and its evidence by name. */
export function plannedCuts(survey: Survey): { split: Split; cut: Record<string, number> }[] {
  const { slots, evidence } = planCuts(survey, allSlots(survey));
  return slots.map((slot, i) => ({ split: splitOf(survey, slot), cut: channelsAt(evidence, i) }));
}

function channelsAt({ cuts }: Evidence, cut: number): Record<string, number> {
  return Object.fromEntries(CHANNELS.cuts.map((name, place) => [name, cuts[cut * CUT_CHANNELS + place]]));
}
