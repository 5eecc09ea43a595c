// The best rules that we could write for the network's three jobs, to measure what it adds.
import { CUT, CUT_CHANNELS, type Evidence } from "../../../src/learners/metatree/format.ts";
import type { Guide } from "../../../src/learners/metatree/guide.ts";
import { tunedProcess } from "./process.ts";

/** Gains are scaled to be far apart beside tied logits. */
const SCALE = 1e6;

export const RULES: Guide = {
  teach: async (training) => tunedProcess(training, 0),
  propose: async (surveys) =>
    surveys.map(({ evidence }) =>
      rate(evidence, (cut) => cut[CUT.nextGiniGain] + 0.3 * cut[CUT.stepGiniGain]),
    ),
  judge: async (nodes) =>
    nodes.map(({ evidence }) => {
      const accuracy = evidence.node.regression || evidence.node.ranking ? 0 : 0.75;
      return [
        ...rate(
          evidence,
          (cut) => accuracy * cut[CUT.planAccuracyGain] + (1 - accuracy) * cut[CUT.planBrierGain],
        ),
        0,
      ];
    }),
};

/** Tuning the teacher takes several times as long as the rest of a fit. */
export const TUNED_RULES: Guide = { ...RULES, teach: async (training) => tunedProcess(training, 2) };

function rate({ cuts }: Evidence, gainOf: (cut: Float32Array) => number): number[] {
  return Array.from(
    { length: cuts.length / CUT_CHANNELS },
    (_, i) => SCALE * gainOf(cuts.subarray(i * CUT_CHANNELS)),
  );
}
