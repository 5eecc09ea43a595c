import type { Recipe } from "../../export/command.ts";
import type { Verdict } from "../../study/compare/verdict.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";

/** What a shell hands over to be written up. */
export interface Report {
  facts: ReportFacts;
  /** It also says which tree the report is about. */
  recipe: Recipe;
  /** Absent if no learner gave a tree. */
  verdict?: Verdict;
  /** The user stopped some of the work, which the command would finish. */
  isCutShort?: boolean;
  /** Files that the command needs, to be carried inside the report. */
  attachments?: { name: string; text: string }[];
}
