import { type ReactElement, useState } from "react";
import { messageOf } from "../../core/input-error.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { targetChange } from "../../study/problem/changes.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import { NO_TABLE_SETTINGS, NO_TARGET_SETTINGS } from "../../study/problem/settings.ts";
import type { Guard } from "../../table/infer/guards/guards.ts";
import type { ReadOverrides, TypeChoice } from "../../table/readers/options.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, formatCount } from "../../tree/format.ts";
import { Alert } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { NoteList } from "../../ui/Note.tsx";
import { Select } from "../../ui/Select.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { InOrder } from "../../views/text/InOrder.tsx";
import { tab as browserTab, workspace } from "../store/app.ts";
import { withGoal } from "../store/migrate.ts";
import { findSheet, reread } from "../store/ways-in.ts";
import { ColumnBrowser } from "./ColumnBrowser.tsx";
import { ColumnList } from "./ColumnList.tsx";
import {
  type ColumnChoices,
  forColumns,
  isUsed,
  withGuards,
  withRenamed,
  withUse,
} from "./column-choices.ts";
import { FileText } from "./FileText.tsx";
import { Filter } from "./Filter.tsx";
import { FirstRows } from "./FirstRows.tsx";
import { Formulas } from "./Formulas.tsx";
import { deriveOf, draftsOf, type FormulaDraft, isRepeat, nameOf } from "./formula-drafts.ts";
import { Overrides } from "./Overrides.tsx";
import { Roles } from "./Roles.tsx";
import { type Preview, usePeek, usePreview } from "./use-preview.ts";
import "./data.css";
import "./formulas.css";

const TABS = [
  { id: "columns", label: "Columns" },
  { id: "rows", label: "Rows" },
  { id: "filter", label: "Filter" },
  { id: "formulas", label: "Formulas" },
  { id: "text", label: "File" },
] as const;
const NOTES_SHOWN_OPEN = 6;
const COLUMNS_UNDER_FILTER = 50;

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
  const [drafts, setDrafts] = useState(() => draftsOf(chosen.derive));
  const [refusal, setRefusal] = useState<string>();
  const { read, error, progress } = usePreview(source, chosen);
  const { lines, sheets } = usePeek(source);

  // Once a fault has opened the ways to read the file, they stay open while it is put right.
  const isTroubled = useLatest(error) !== undefined;

  const overrides = source.options ?? {};
  const info = read?.table.info;
  const previews = read?.columns ?? [];
  const choices = forColumns(chosen, previews);
  const target = choices.target ?? read?.target ?? "";
  const inForce = { ...choices, count: choices.count ?? read?.count };
  const columns = withGuards(previews, guardsOnPage(given, target));
  const features = columns.filter((column) => column.name !== target && isUsed(column, inForce));
  const types = new Map(overrides.types);

  function override(change: ReadOverrides): void {
    setSource({ ...source, isLenient: true, options: { ...overrides, ...change } });
    // Read another way, an earlier target may no longer have the classes that its goal names.
    setChosen((chosen) => ({ ...chosen, setAside: undefined }));
  }

  /** Each sheet is a table of its own, so none takes over another's corrections and choices. */
  async function showSheet(sheet: string): Promise<void> {
    const { table } = workspace.state;
    const isOnPage = table?.source === given;
    const saved = isOnPage ? await findSheet(browserTab.project().file, sheet) : undefined;
    const isBack = isOnPage && table.info.sheet === sheet;
    const own = isBack ? choicesOnPage(given) : saved ? withGoal(saved.settings) : {};
    setSource(
      isBack
        ? given
        : { name: given.name, blob: given.blob, isLenient: true, options: { ...saved?.read, sheet } },
    );
    setChosen(own);
    setDrafts(draftsOf(own.derive));
  }

  function retype({ name }: ColumnPreview, type: TypeChoice): void {
    setChosen({ ...choices, target, ...(name === target && NO_TARGET_SETTINGS) });
    override({
      types: [...types.set(name, type)],
      orders: overrides.orders?.filter(([other]) => other !== name),
    });
  }

  function choose(change: ColumnChoices): void {
    setChosen({ ...choices, ...change });
    setRefusal(undefined);
  }

  function editFormulas(next: FormulaDraft[]): void {
    // A formula keeps its part while its name is typed over, unless that name is another column's.
    const isOwn = (name: string): boolean => !info?.columns.some((column) => column.name === name);
    const renamed = drafts.reduce((soFar, draft) => {
      const now = next.find(({ id }) => id === draft.id);
      return now && isOwn(nameOf(draft)) && isOwn(nameOf(now))
        ? withRenamed(soFar, nameOf(draft), nameOf(now))
        : soFar;
    }, choices);
    setDrafts(next);
    choose({ ...renamed, derive: deriveOf(next) });
  }

  /** What the page refuses is told here, where it can be put right without typing it again. */
  async function apply(): Promise<void> {
    const settings = { ...NO_TABLE_SETTINGS, ...choices, target };
    if (source === workspace.state.table?.source) await workspace.change(settings);
    else void reread(browserTab, source, settings);
    onClose();
  }

  const predict = (name: string): void => choose(targetChange(choices, name, target));
  const fault = refusal ?? read?.faults.other;
  const [faulty] = [
    ...(read?.faults.formulas.keys() ?? []),
    ...drafts.filter((each) => isRepeat(each, drafts)).map(nameOf),
  ];
  const hindrance = read?.faults.filter
    ? "The filter has a fault."
    : faulty && `The formula for ${quoted(faulty)} has a fault.`;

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
      <span className="note data-status" role="status">
        {progress !== undefined ? (
          <progress value={progress} aria-label="Reading the file" />
        ) : (
          read && (
            <InOrder>
              {hindrance ||
                `Predicting ${quoted(target)} from ${countOf(features.length, "column")} and ${describeRows(read)}`}
            </InOrder>
          )
        )}
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={progress !== undefined || features.length === 0 || Boolean(hindrance)}
        onClick={() => apply().catch((error) => setRefusal(messageOf(error)))}
      >
        Grow trees
      </Button>
    </>
  );

  return (
    <Dialog title={source.name} size="large" onClose={onClose} footer={footer}>
      <div className="stack data-review" aria-busy={progress !== undefined}>
        {sheets && (
          <Select
            label="Sheet"
            value={overrides.sheet ?? info?.sheet ?? sheets[0]}
            options={sheets}
            onChange={showSheet}
          />
        )}
        {read && <Roles preview={read} choices={choices} onPredict={predict} onChange={choose} />}
        <Alert>{error ?? fault}</Alert>
        <details className="data-reading" open={isTroubled || undefined}>
          <summary>Encoding, header line and other ways to read the file</summary>
          <Overrides
            overrides={overrides}
            info={info}
            columns={read?.columns}
            isWorkbook={sheets !== undefined}
            onChange={override}
          />
        </details>
        {info && info.warnings.length > 0 && (
          <details className="data-notes" open={info.warnings.length <= NOTES_SHOWN_OPEN}>
            <summary>{countOf(info.warnings.length, "note")} on how the file was read</summary>
            <NoteList notes={info.warnings} />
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
            ) : tab === "formulas" ? (
              read && <Formulas drafts={drafts} preview={read} onChange={editFormulas} onPredict={predict} />
            ) : tab === "filter" ? (
              <>
                <Filter
                  columns={columns}
                  where={choices.where ?? ""}
                  fault={read?.faults.filter}
                  onChange={(where) => choose({ where: where || undefined })}
                />
                <FirstRows columns={columns.slice(0, COLUMNS_UNDER_FILTER)} />
              </>
            ) : (
              <ColumnBrowser columns={columns} onUse={tab === "columns" ? use : undefined}>
                {(shown) =>
                  tab === "rows" ? (
                    <FirstRows columns={shown} />
                  ) : (
                    <ColumnList
                      columns={shown}
                      rows={info?.rows ?? 0}
                      choices={inForce}
                      {...{ target, types }}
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

function describeRows({ table, keptRows, countedRows, count }: NonNullable<Preview["read"]>): string {
  const all = countOf(table.info.rows, "row");
  const kept = keptRows === table.info.rows ? all : `${formatCount(keptRows)} of ${all}`;
  return count === undefined ? kept : `${kept}, which stand for ${formatCount(countedRows)}`;
}

/** The guards that act on the page, if it has this file and this target. The preview finds any counts by itself. */
function guardsOnPage(source: TableSource, target: string): Guard[] {
  const { table, study } = workspace.state;
  return table?.source === source && study?.problem.target === target
    ? study.guards.filter(({ kind }) => kind !== "counts")
    : [];
}

/** The page's choices of columns, if they were made for this file. */
function choicesOnPage(source: TableSource): ColumnChoices {
  const { table, settings } = workspace.state;
  return table?.source === source ? settings : {};
}
