import type { Side } from "./problem/problem.ts";

/** A study, a trial or a table of leaves: whatever says whether its test rows are those of a separate file. */
interface Tested {
  testFile?: string;
}

/** What one side's rows are called inside a sentence: "the 40 test-file rows". */
export function sideName({ testFile }: Tested, side: Side = "test"): string {
  if (side === "train") return "training";
  return testFile === undefined ? "held-out" : "test-file";
}

/** What they are called in a heading or a menu. */
export function sideTitle({ testFile }: Tested, side: Side = "test"): string {
  if (side === "train") return "Training";
  return testFile === undefined ? "Held out" : "Test file";
}
