import { type ReactElement, type ReactNode, useMemo } from "react";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { usedColumnsOf } from "../../study/inspect/columns.ts";
import type { PickedRow } from "../../study/inspect/examining.ts";
import type { Study } from "../../study/problem/problem.ts";
import { sideName } from "../../study/sides.ts";
import type { Feature } from "../../table/dataset.ts";
import { fileColumnsOf } from "../../table/formula/inputs.ts";
import { computeFeature } from "../../table/formula/saved.ts";
import { typedFeature } from "../../table/typed-row.ts";
import { neededColumns, neededFileColumns } from "../../tree/ensemble.ts";
import { featureLookup } from "../../tree/route.ts";
import type { Tree } from "../../tree/tree.ts";
import { Button } from "../../ui/Button.tsx";
import { NumberField } from "../../ui/NumberField.tsx";
import { Select } from "../../ui/Select.tsx";
import { Prediction } from "../Prediction.tsx";
import { Failure, Intro } from "../parts.tsx";
import { usePicks, useWorkspace } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";
import { asReadBy } from "./former-row.ts";
import { TracedTree } from "./TracedTree.tsx";
import { ValueField } from "./ValueField.tsx";

export function Trace({ study, trees }: ViewProps): ReactElement {
  const table = useWorkspace((state) => state.table);
  const [{ row: number, inTestFile: chosenFile, typed }, pick] = usePicks();
  // The view starts on a test row. A number that comes without a file is of the table.
  const inTestFile = study.testFile !== undefined && (chosenFile ?? number === undefined);
  const tableRows = (inTestFile ? table?.info.test : table?.info)?.rows ?? 0;
  const schemas = useMemo(() => {
    const byName = new Map(
      [...trees.flatMap(({ tree }) => tree.columns), ...study.features].map((schema) => [
        schema.name,
        schema,
      ]),
    );
    const used = usedColumnsOf(trees).flatMap((name) => byName.get(name) ?? []);
    // A formula follows what is typed over its inputs. A tree's own description of those lists only some labels.
    const inputs = fileColumnsOf([
      ...used,
      ...trees.flatMap(({ tree }) => neededColumns(tree).filter(({ formula }) => formula)),
    ]);
    return inputs.map((input) => study.features.find(({ name }) => name === input.name) ?? input);
  }, [study, trees]);
  const { latest: row, error } = useAnswer(
    (run) => {
      const saved = trees.flatMap(({ tree, isOwn }) => (isOwn ? neededFileColumns(tree) : []));
      return run("readRow", { number, inTestFile, columns: schemas.map(({ name }) => name), saved });
    },
    [number, inTestFile, schemas, trees],
  );

  const fields = useMemo(
    () =>
      schemas.map((schema) => {
        const text = typed?.get(schema.name) ?? row?.cells.get(schema.name) ?? "";
        return { schema, text, feature: typedFeature(schema, text) };
      }),
    [schemas, typed, row],
  );
  const features = useMemo(() => fields.flatMap(({ feature }) => feature ?? []), [fields]);
  const isReady = row !== undefined && features.length === fields.length;
  const pickRow = (row: number): void => pick({ row, inTestFile, typed: undefined });

  return (
    <>
      <Intro
        title="One row's path through every tree"
        note={row && (typed ? `${row.name}, with your changes.` : describeRow(row, trees[0].tree, study))}
      >
        {study.testFile !== undefined && (
          <Select
            label="From"
            value={inTestFile ? "test" : "train"}
            options={[
              { value: "test", label: "Test file" },
              { value: "train", label: "Training table" },
            ]}
            onChange={(side) => pick({ row: 1, inTestFile: side === "test", typed: undefined })}
          />
        )}
        <NumberField
          label="Row"
          integer
          min={1}
          max={tableRows}
          value={number ?? row?.number ?? 1}
          onChange={pickRow}
        />
        <Button onClick={() => pickRow(1 + Math.floor(Math.random() * tableRows))}>Random row</Button>
        <Button disabled={!typed} onClick={() => pick({ typed: undefined })}>
          Undo changes
        </Button>
      </Intro>
      <Failure error={error} />
      <div className="trace-fields">
        {/* The row's values would land in the middle of what was typed before it came. */}
        {row &&
          fields.map(({ schema, text, feature }) => (
            <ValueField
              key={schema.name}
              schema={schema}
              text={text}
              isValid={feature !== undefined}
              onChange={(value) => pick({ typed: new Map(typed).set(schema.name, value) })}
            />
          ))}
      </div>
      <div className="analysis-grid" data-wide={trees.some(({ trial }) => trial.depth === 3)}>
        {row &&
          trees.map((scored) => (
            <TracedTree
              key={scored.id}
              scored={scored}
              features={
                isReady
                  ? withComputed(scored.tree, asReadBy(scored.tree, features, row.former, typed))
                  : undefined
              }
            />
          ))}
      </div>
    </>
  );
}

function withComputed(tree: Tree, features: Feature[]): Feature[] {
  const lookup = featureLookup(features);
  return neededColumns(tree).map((column) => computeFeature(column, 1, ({ name }) => lookup(name)));
}

function describeRow({ name, side, actual }: PickedRow, tree: Tree, study: Study): ReactNode {
  const { weight, where } = study.problem;
  const invitation = "Type over a value to see what would change; blank is missing.";
  if (!side || actual === undefined)
    return `${name} ${where ? "is filtered out, or " : ""}has no ${tree.target.name}${(weight ?? study.count) === undefined ? "" : ", or weighs 0"}. ${invitation}`;
  return (
    <>
      {name} is a {sideName(study, side)} row, and is really <Prediction tree={tree} value={actual} />.{" "}
      {invitation}
    </>
  );
}
