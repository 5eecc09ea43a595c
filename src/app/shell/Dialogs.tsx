import type { ReactElement } from "react";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { openDialog, usePage, useWorkspace } from "../store/app.ts";

const DataDialog = lazyExport(() => import("../data/DataDialog.tsx"), "DataDialog");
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
        <EmbedDialog key={table.id} source={table.source} onClose={close} />
      )}
      {dialog?.kind === "elsewhere" && <OpenElsewhere onClose={close} />}
      {dialog?.kind === "learners" && <LearnersDialog onClose={close} />}
      {dialog?.kind === "second" && (
        <SecondFile file={dialog.file} columns={dialog.columns} onClose={close} />
      )}
      {dialog?.kind === "saved" && <SavedWork onClose={close} />}
    </Boundary>
  );
}
