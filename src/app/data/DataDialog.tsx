import { type ReactElement, useState } from "react";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import { NO_TABLE_SETTINGS, NO_TARGET_SETTINGS } from "../../study/problem/settings.ts";
import type { Guard } from "../../table/infer/guards/guards.ts";
import type { ReadOverrides, TypeChoice } from "../../table/readers/options.ts";
import { countOf } from "../../tree/format.ts";
import { Alert } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Select } from "../../ui/Select.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { targetChange } from "../../workspace/settings.ts";
import { reread } from "../store/load-table.ts";
import { changeSettings, workspace } from "../store/workspace.ts";
import { ColumnBrowser } from "./ColumnBrowser.tsx";
import { ColumnList } from "./ColumnList.tsx";
import { type ColumnChoices, forColumns, isUsed, withGuards, withUse } from "./column-choices.ts";
import { FileText } from "./FileText.tsx";
import { FirstRows } from "./FirstRows.tsx";
import { Overrides } from "./Overrides.tsx";
import { usePeek, usePreview } from "./use-preview.ts";
import "./data.css";

const TABS = [
  { id: "columns", label: "Columns" },
  { id: "rows", label: "Rows" },
  { id: "text", label: "File" },
] as const;
const NOTES_SHOWN_OPEN = 6;

/** Shows how a file is read, and lets the user correct it. Nothing on the page changes until they apply it. */
export function DataDialog({
  source: given,
  onClose,
}: {
  source: TableSource;
  onClose: () => void;
}): ReactElement {
  const [source, setSource] = useState(given);
  const [chosen, setChosen] = useState(() => choicesOnPage(given));
  const [tab, setTab] = useState<(typeof TABS)[number]["id"]>("columns");
  const { read, error, progress } = usePreview(source);
  const { lines, sheets } = usePeek(source);

  const overrides = source.options ?? {};
  const info = read?.table.info;
  const previews = read?.columns ?? [];
  const choices = forColumns(chosen, previews);
  const target = choices.target ?? previews.find(({ isLikeliestTarget }) => isLikeliestTarget)?.name ?? "";
  const columns = withGuards(previews, guardsOnPage(given, target));
  const features = columns.filter((column) => column.name !== target && isUsed(column, choices));
  const types = new Map(overrides.types);

  function override(change: ReadOverrides): void {
    setSource({ ...source, isLenient: true, options: { ...overrides, ...change } });
    // Read another way, an earlier target may no longer have the classes that its goal names.
    setChosen((chosen) => ({ ...chosen, setAside: undefined }));
  }

  function retype({ name }: ColumnPreview, type: TypeChoice): void {
    setChosen({ ...choices, target, ...(name === target && NO_TARGET_SETTINGS) });
    override({
      types: [...types.set(name, type)],
      orders: overrides.orders?.filter(([other]) => other !== name),
    });
  }

  function apply(): void {
    const settings = { ...NO_TABLE_SETTINGS, ...choices, target };
    if (source === workspace.state.table?.source) changeSettings(settings);
    else void reread(source, settings);
    onClose();
  }

  const use = (which: ColumnPreview[], isOn: boolean): void =>
    setChosen(
      withUse(
        choices,
        which.filter(({ name }) => name !== target),
        isOn,
      ),
    );

  const footer = (
    <>
      {info && (
        <Select
          label="Predict"
          value={target}
          options={columns.map(({ name }) => name)}
          onChange={(name) => setChosen({ ...choices, ...targetChange(choices, name, target) })}
        />
      )}
      <span className="note data-status" role="status">
        {progress !== undefined ? (
          <progress value={progress} aria-label="Reading the file" />
        ) : (
          info && `from ${countOf(features.length, "column")} and ${countOf(info.rows, "row")}`
        )}
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={progress !== undefined || features.length === 0} onClick={apply}>
        Grow trees
      </Button>
    </>
  );

  return (
    <Dialog title={source.name} size="large" onClose={onClose} footer={footer}>
      <div className="stack data-review" aria-busy={progress !== undefined}>
        <Overrides
          overrides={overrides}
          info={info}
          columns={read?.columns}
          sheets={sheets}
          onChange={override}
        />
        <Alert>{error}</Alert>
        {info && info.warnings.length > 0 && (
          <details className="data-notes" open={info.warnings.length <= NOTES_SHOWN_OPEN}>
            <summary>{countOf(info.warnings.length, "note")} on how the file was read</summary>
            <ul className="stack">
              {info.warnings.map((warning) => (
                <li key={warning}>
                  <InOrder>{warning}</InOrder>
                </li>
              ))}
            </ul>
          </details>
        )}
        <div>
          <Tabs
            label="Preview"
            tabs={error ? TABS.slice(-1) : info?.format === "parquet" ? TABS.slice(0, -1) : TABS}
            value={error ? "text" : tab}
            onChange={setTab}
          >
            {error || tab === "text" ? (
              <FileText
                lines={lines}
                headerLine={overrides.headerLine ?? info?.headerLine}
                onHeaderLine={(headerLine) => override({ headerLine })}
              />
            ) : (
              <ColumnBrowser columns={columns} onUse={tab === "columns" ? use : undefined}>
                {(shown) =>
                  tab === "rows" ? (
                    <FirstRows columns={shown} />
                  ) : (
                    <ColumnList
                      columns={shown}
                      rows={info?.rows ?? 0}
                      {...{ target, choices, types }}
                      onUse={(column, isOn) => use([column], isOn)}
                      onType={retype}
                      onOrder={({ name }, levels) =>
                        override({ orders: [...new Map(overrides.orders).set(name, levels)] })
                      }
                    />
                  )
                }
              </ColumnBrowser>
            )}
          </Tabs>
        </div>
      </div>
    </Dialog>
  );
}

/** The guards that act on the page, if it has this file and this target. */
function guardsOnPage(source: TableSource, target: string): Guard[] {
  const { table, study } = workspace.state;
  return table?.source === source && study?.problem.target === target ? study.guards : [];
}

/** The page's choices of columns, if they were made for this file. */
function choicesOnPage(source: TableSource): ColumnChoices {
  const { table, settings } = workspace.state;
  return table?.source === source ? settings : {};
}
