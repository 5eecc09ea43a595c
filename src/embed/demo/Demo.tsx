import { type DragEvent, type ReactElement, useState } from "react";
import { UnsuitedLearners } from "../../screens/UnsuitedLearners.tsx";
import { describeAim, describeHoldOut, listLimits } from "../../study/aim.ts";
import { describeSetAside } from "../../study/problem/changes.ts";
import { describeGuesses } from "../../study/problem/guesses.ts";
import { AS_ATTRIBUTE } from "../../study/problem/spelling.ts";
import { quoted } from "../../table/wording.ts";
import { countOf } from "../../tree/format.ts";
import { Alert, Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { Note, NoteList } from "../../ui/Note.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { Cards } from "./Cards.tsx";
import { Controls, type ControlsProps } from "./Controls.tsx";

const Scores = lazyExport(() => import("./Scores.tsx"), "Scores");
const Analysis = lazyExport(() => import("./Analysis.tsx"), "Analysis");

type DemoProps = ControlsProps & { hasData: boolean };

export function Demo(props: DemoProps): ReactElement {
  const { state, settings, controls, hasData, onFile } = props;
  const [isDragging, setDragging] = useState(false);
  const takesFiles = controls.includes("file");
  const onFileDrag = (event: DragEvent): void => {
    if (!takesFiles || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragover");
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) onFile(file);
  };
  const isWaitingForFile = !hasData && !state.table;

  return (
    <section
      className="demo"
      aria-label="Decision trees"
      data-dragging={isDragging || undefined}
      onDragOver={onFileDrag}
      onDragLeave={onFileDrag}
      onDrop={onFileDrag}
    >
      {controls.length > 0 && <Controls {...props} />}
      <Note className="notice" role="alert">
        {state.notice}
      </Note>
      <Alert>{state.error}</Alert>
      {isWaitingForFile && (
        <p className="invitation">Drop a CSV here to grow trees. It stays on your machine.</p>
      )}
      {hasData && !state.study && !state.error && (
        <p className="loading" role="status">
          Loading the data…
        </p>
      )}
      {state.study && !state.error && <View {...props} />}
      {/* The author's own choice of learners is accounted for. For a number, the default six just make do with fewer. */}
      {(settings.learners ?? settings.monotone) && !state.error && <UnsuitedLearners />}
      <Caption {...props} />
    </section>
  );
}

function View({ state, settings }: DemoProps): ReactElement {
  const { view } = settings;
  if (state.panels.length === 0)
    return <p className="invitation">None of these learners suits this target.</p>;
  if (view === "trees" || view === "rules") return <Cards state={state} settings={settings} />;
  return (
    <Boundary>
      {view === "scores" ? <Scores state={state} /> : <Analysis view={view} state={state} />}
    </Boundary>
  );
}

function Caption({ state, settings }: DemoProps): ReactElement | null {
  const { table, sample, study, panels, error } = state;
  if (!table || !study || error) return null;
  const tree = panels.find(({ fitted, configuration }) => fitted && configuration)?.fitted?.trial.tree;
  const { weight, where } = study.problem;
  const heldOut =
    study.testFile !== undefined
      ? "Scored on a test file"
      : study.testRows === 0
        ? "No rows are held out"
        : `Held-out rows are ${describeHoldOut(study)}`;
  const warnings = [...describeGuesses(settings, study, table.info.columns, AS_ATTRIBUTE), ...study.warnings];
  return (
    <div className="caption">
      {settings.view === "trees" && tree && <TreeLegend tree={tree} />}
      <Note className="aim">{`${describeAim(study)}, with ${listLimits(settings).join(", ")}. ${heldOut}.`}</Note>
      <p>
        {sample?.credit ? (
          <a href={sample.credit.url} title={sample.credit.text} target="_blank" rel="noreferrer">
            {table.source.name}
          </a>
        ) : (
          <bdi>{table.source.name}</bdi>
        )}
        : {countOf(study.trainRows, "row")} to train, {countOf(study.testRows, "row")}
        {study.testFile !== undefined && (
          <>
            {" "}
            of <bdi>{study.testFile}</bdi>
          </>
        )}{" "}
        to test
        {where && (
          <>
            , where <bdi>{where}</bdi>
          </>
        )}
        {weight !== undefined && `, weighted by ${quoted(weight)}`}
      </p>
      <Note>{describeSetAside(settings)}</Note>
      {warnings.length > 0 && (
        <details>
          <summary>{countOf(warnings.length, "note")} on the data</summary>
          <NoteList notes={warnings} />
        </details>
      )}
    </div>
  );
}
