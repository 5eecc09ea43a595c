import { type ReactElement, useEffect, useMemo, useState } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { usePicks } from "../../screens/shell.ts";
import { countOf } from "../../tree/format.ts";
import { shareable } from "../../tree/shareable.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { attributesFor } from "../../workspace/attributes.ts";
import { ownTreesOf } from "../../workspace/panels.ts";
import { attributesOfPicks } from "../../workspace/picks.ts";
import type { Panel, Picks } from "../../workspace/state.ts";
import { changeSettings, useWorkspace } from "../store/app.ts";
import { readingOf } from "../store/project.ts";
import { frameHeights } from "./frame-height.ts";
import { DataPlace, FilesPlace } from "./Places.tsx";
import { elementSnippet, frameSnippet } from "./snippet.ts";

const LARGEST_INLINE_BYTES = 250_000;
/** Firefox opens no longer address. */
const LONGEST_FRAME = 1_000_000;

/** Each view, with the picks that decide what it shows. */
const VIEWS: Record<string, [label: string, ...picks: (keyof Picks)[]]> = {
  trees: ["The trees"],
  rules: ["Their rules"],
  scores: ["Their scores"],
  regions: ["Decision regions", "x", "y", "regrow"],
  trace: ["One row's path", "row", "inTestFile", "typed"],
  why: ["Why MetaTree cuts where it does", "node"],
  drag: ["A cut to drag"],
  verdict: ["The verdict and leaderboard"],
  analysis: ["The verdict and every tab"],
};

/** These outlast the dialog, and a reload. */
const useChoices = create(persist(() => ({ base: "", theme: "light" }), { name: "copse-embedding" }));

const THEMES = [
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
  { value: "", label: "It follows the reader's system" },
];

export function LiveSnippet({
  source,
  panels,
  isFrame,
}: {
  source: TableSource;
  panels: Panel[];
  isFrame: boolean;
}): ReactElement {
  const { sample, settings, study, model } = useWorkspace((state) => state);
  const { places } = settings;
  const [picks] = usePicks();
  const { base: givenBase, theme } = useChoices();
  const base = givenBase || new URL(".", document.baseURI).href;
  const [wantsInline, setWantsInline] = useState(false);
  const [view, setView] = useState("trees");
  const text = useSmallText(source);

  // A frame cannot tell which page it is in, so no address that we could guess would find the file.
  const usualUrl = (name: string): string => (isFrame ? "" : encodeURIComponent(name));
  const dataUrl = places?.data ?? usualUrl(source.name);
  const testUrl = source.test && (places?.test ?? usualUrl(source.test.name));
  const frameBase = isFrame ? base : undefined;
  let data: [attribute: "sample" | "src" | "data", value: string] = ["src", dataUrl];
  if (sample) data = ["sample", sample.id];
  else if (wantsInline && text !== undefined) data = ["data", text];

  const heights = useMemo(() => frameHeights(panels, settings, view), [panels, settings, view]);
  const learners = panels.flatMap(({ configuration }) => configuration?.learner.id ?? []);
  const [, ...keys] = VIEWS[view];
  const picked = view === "analysis" ? picks : Object.fromEntries(keys.map((key) => [key, picks[key]]));
  const segments = view === "analysis" || view === "rules" ? settings.segments : undefined;
  const ownTrees = ownTreesOf(panels).map(({ name, tree }) => ({ name, tree: shareable(tree) }));
  const attributes = new Map([
    data,
    ...attributesFor({ ...settings, ...study?.problem, learners, segments }),
    ...attributesOfPicks(picked),
  ]);
  if (source.test) attributes.delete("test-share");
  const optional = {
    test: testUrl,
    read: JSON.stringify(readingOf(source.options)),
    theme: isFrame && theme,
    view: view !== "trees" && view,
    "own-trees": ownTrees.length > 0 && JSON.stringify(ownTrees),
  };
  for (const [name, value] of Object.entries(optional)) if (value) attributes.set(name, String(value));
  const written = isFrame ? frameSnippet(base, attributes, heights) : elementSnippet(base, attributes);
  let obstacle: string | undefined;
  if (data[1].trim() === "") obstacle = "Say below where the data will be, and the snippet appears here.";
  else if (testUrl?.trim() === "")
    obstacle = "Say below where the test file will be, and the snippet appears here.";
  else if (isFrame && written.length > LONGEST_FRAME)
    obstacle = "This is too much for a frame's address. Use the live element, or the offline file.";
  const snippet = obstacle ? "" : written;

  return (
    <>
      <p>
        {isFrame
          ? "For a host that allows no scripts. Readers can still refit the trees."
          : "Paste this into a page, and its readers get these trees, live, to refit as they like."}
        {ownTrees.length > 0 &&
          ` It holds ${countOf(ownTrees.length, "tree")} of your own, which readers cannot refit.`}
      </p>
      <textarea
        className="control"
        aria-label="Snippet"
        readOnly
        rows={5}
        value={snippet}
        placeholder={obstacle}
        onFocus={({ target }) => target.select()}
      />
      <Select
        label="Show"
        value={view}
        options={Object.entries(VIEWS).map(([value, [label]]) => ({ value, label }))}
        onChange={setView}
      />
      {isFrame && (
        <Select
          label="Your page is"
          value={theme}
          options={THEMES}
          onChange={(theme) => useChoices.setState({ theme })}
        />
      )}
      <FilesPlace url={givenBase} usual={base} onChange={(base) => useChoices.setState({ base })} />
      {data[0] === "src" && (
        <DataPlace
          label="The data is at"
          file={source}
          url={dataUrl}
          frameBase={frameBase}
          onChange={(data) => changeSettings({ places: { ...places, data } })}
        />
      )}
      {!sample && text !== undefined && (
        <Switch label="Put the data in the snippet" checked={data[0] === "data"} onChange={setWantsInline} />
      )}
      {data[0] === "data" && (
        <p className="note">The snippet holds the whole table, so anyone who sees your page can read it.</p>
      )}
      {source.test && (
        <DataPlace
          label="The test file is at"
          file={source.test}
          url={testUrl ?? ""}
          frameBase={frameBase}
          onChange={(test) => changeSettings({ places: { ...places, test } })}
        />
      )}
      {model && (
        <p className="note">
          The embedded MetaTree uses the shipped model, not <bdi>{model.name}</bdi>. The offline file keeps
          these very trees.
        </p>
      )}
      <CopyButton key={snippet} text={snippet} />
    </>
  );
}

function CopyButton({ text }: { text: string }): ReactElement {
  const [label, setLabel] = useState("Copy the snippet");
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setLabel("Copied");
    } catch {
      setLabel("The browser refused: select the snippet and copy it");
    }
  }
  return (
    <Button variant="primary" aria-live="polite" disabled={!text} onClick={copy}>
      {label}
    </Button>
  );
}

/** The file's text, if it is short and would read back the same from an attribute. */
function useSmallText({ blob, options }: TableSource): string | undefined {
  const [text, setText] = useState<string>();
  useEffect(() => {
    if (blob.size > LARGEST_INLINE_BYTES || options?.encoding) return;
    blob.text().then(
      (decoded) => setText(/[\0\ufffd]/.test(decoded) ? undefined : decoded),
      () => undefined,
    );
  }, [blob, options]);
  return text;
}
