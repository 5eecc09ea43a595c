import { countOf, formatCount } from "../../tree/format.ts";
import type { Ranking } from "../../tree/rates.ts";
import { download } from "../../ui/download.ts";
import { fileStem, type Subject, treeToExport, withoutExtension } from "../inspect/subject.ts";
import { notify, withCancelNotice } from "../store/notices.ts";
import { workspace } from "../store/workspace.ts";

/** Saves the open table's rows, or those of `file`, riskiest first. */
export async function saveRankedList(subject: Subject, ranking: Ranking, file?: File): Promise<void> {
  await withCancelNotice("Ranking the rows…", async (signal) => {
    const request = { tree: treeToExport(subject), ranking, file };
    const { csv, listed, rows, warnings } = await workspace.executor(signal)("rankedList", request);
    download(`${file ? withoutExtension(file.name) : fileStem(subject)}-ranked.csv`, csv);
    const [first, ...notes] = warnings;
    const text = `Listed ${listed < rows ? `the riskiest ${formatCount(listed)} of ` : ""}${countOf(rows, "row")}.`;
    notify(first ? { tone: "warning", text: `${text} ${first}`, notes } : { tone: "info", text });
  });
}
