import { type ReactElement, useMemo, useState } from "react";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { countOf } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { download } from "../../ui/download.ts";
import { Tabs } from "../../ui/Tabs.tsx";
import { type FinishedTree, offlinePage } from "../../views/offline/offline-page.tsx";
import { recoloured } from "../../workspace/card.ts";
import type { Panel } from "../../workspace/state.ts";
import { useWorkspace } from "../store/app.ts";
import { LiveSnippet } from "./LiveSnippet.tsx";
import "./share.css";

const WAYS = [
  { id: "element", label: "Live element" },
  { id: "frame", label: "Iframe" },
  { id: "file", label: "Offline file" },
] as const;

/** For all the trees on the page, or `only` one panel's. */
export function EmbedDialog({
  source,
  only,
  onClose,
}: {
  source: TableSource;
  only?: string;
  onClose: () => void;
}): ReactElement {
  const [way, setWay] = useState<(typeof WAYS)[number]["id"]>("element");
  const all = useWorkspace((state) => state.panels);
  const panels = useMemo(
    () => all.filter(({ id, isUnsuited }) => !isUnsuited && id === (only ?? id)),
    [all, only],
  );
  return (
    <Dialog title={only ? `Embed the ${panels[0]?.label} tree` : "Embed these trees"} onClose={onClose}>
      <Tabs label="Ways to embed" tabs={WAYS} value={way} onChange={setWay}>
        <div className="stack share">
          {way === "file" ? (
            <OfflineFile {...{ source, panels }} />
          ) : (
            <LiveSnippet {...{ source, panels }} isFrame={way === "frame"} />
          )}
        </div>
      </Tabs>
    </Dialog>
  );
}

function OfflineFile({ source, panels }: { source: TableSource; panels: Panel[] }): ReactElement {
  const mergeLeaves = useWorkspace((state) => state.settings.mergeLeaves);
  const page = useWorkspace((state) => state.comparison?.candidates[0].tree);
  const trees = panels
    .map((panel) => recoloured(panel, page))
    .filter((panel): panel is Panel & FinishedTree => panel.state === "done" && panel.fitted !== undefined);
  const name = `${source.name.replace(/(\.\w+){1,2}$/, "")}-trees.html`;
  return (
    <>
      <p>
        One HTML file with each finished tree, your own included, as a picture, as rules and as JSON. It opens
        anywhere, with no network and no scripts.
      </p>
      <p className="note">
        The table is not in it, but its column names are, with the labels and the chart of each split.
      </p>
      <Button
        variant="primary"
        disabled={trees.length === 0}
        onClick={() => download(name, offlinePage(source.name, trees, mergeLeaves), "text/html")}
      >
        Download {countOf(trees.length, "tree")}
      </Button>
    </>
  );
}
