import type { ReactElement } from "react";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { openDialog, usePage, useWorkspace } from "../store/app.ts";

const DataDialog = lazyExport(() => import("../data/DataDialog.tsx"), "DataDialog");
const CodeDialog = lazyExport(() => import("../inspect/CodeDialog.tsx"), "CodeDialog");
const ReportDialog = lazyExport(() => import("../inspect/ReportDialog.tsx"), "ReportDialog");
const EmbedDialog = lazyExport(() => import("../share/EmbedDialog.tsx"), "EmbedDialog");
const OpenElsewhere = lazyExport(() => import("../data/OpenElsewhere.tsx"), "OpenElsewhere");
const LearnersDialog = lazyExport(() => import("../controls/LearnersDialog.tsx"), "LearnersDialog");
const SecondFile = lazyExport(() => import("../test-file/SecondFile.tsx"), "SecondFile");
const SavedWork = lazyExport(() => import("../saved/SavedWork.tsx"), "SavedWork");

const close = (): void => openDialog();

export function Dialogs(): ReactElement {
  const dialog = usePage((state) => state.dialog);
  const table = useWorkspace((state) => state.table);
  return (
    <Boundary resetKey={dialog}>
      {dialog?.kind === "data" && <DataDialog source={dialog.source} onClose={close} />}
      {dialog?.kind === "embed" && table && (
        <EmbedDialog key={table.id} source={table.source} only={dialog.panel} onClose={close} />
      )}
      {dialog?.kind === "code" && <CodeDialog subject={dialog.subject} onClose={close} />}
      {dialog?.kind === "report" && <ReportDialog subject={dialog.subject} onClose={close} />}
      {dialog?.kind === "elsewhere" && <OpenElsewhere onClose={close} />}
      {dialog?.kind === "learners" && <LearnersDialog onClose={close} />}
      {dialog?.kind === "second" && (
        <SecondFile file={dialog.file} columns={dialog.columns} onClose={close} />
      )}
      {dialog?.kind === "saved" && <SavedWork onClose={close} />}
    </Boundary>
  );
}
