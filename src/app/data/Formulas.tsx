import type { ReactElement } from "react";
import type { ColumnPreview, TablePreview } from "../../study/problem/preview.ts";
import { FUNCTIONS } from "../../table/formula/spelling.ts";
import { formatCount, formatNumber } from "../../tree/format.ts";
import { Button, IconButton, TextButton } from "../../ui/Button.tsx";
import { Histogram } from "../../views/charts/Histogram.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { FormulaField } from "./FormulaField.tsx";
import { type FormulaDraft, isRepeat, nameOf } from "./formula-drafts.ts";

const CELLS_SHOWN = 5;

interface FormulasProps {
  drafts: FormulaDraft[];
  preview: TablePreview;
  onChange: (drafts: FormulaDraft[]) => void;
  onPredict: (name: string) => void;
}

/** New columns, each with what it comes to as it is typed. */
export function Formulas({ drafts: given, preview, onChange, onPredict }: FormulasProps): ReactElement {
  const { columns, faults, target } = preview;
  const blank = { id: 1 + Math.max(-1, ...given.map(({ id }) => id)), name: "", text: "" };
  const drafts = given.length > 0 ? given : [blank];
  return (
    <div className="stack formulas">
      {drafts.map((draft, place) => {
        const name = nameOf(draft);
        const change = (part: Partial<FormulaDraft>): void =>
          onChange(drafts.with(place, { ...draft, ...part }));
        const fault = isRepeat(draft, drafts) ? "Another formula has that name." : faults.formulas.get(name);
        const column = fault ? undefined : columns.find((each) => each.formula && each.name === name);
        return (
          <fieldset key={draft.id} className="formula-line" aria-label={`Formula ${place + 1}`}>
            <input
              className="control formula-name"
              aria-label="Name"
              placeholder="Name"
              dir="auto"
              autoComplete="off"
              value={draft.name}
              onChange={(event) => change({ name: event.target.value })}
            />
            <FormulaField
              label="Formula"
              placeholder="such as price / area, or stay > 7"
              names={columns.map((each) => each.name).filter((other) => other !== name)}
              value={draft.text}
              fault={draft.text.trim() ? fault : undefined}
              onChange={(text) => change({ text })}
            />
            <IconButton icon="close" label="Remove" onClick={() => onChange(drafts.toSpliced(place, 1))} />
            {column && (
              <div className="row note formula-result">
                <Histogram column={column} />
                <InOrder>{describeResult(column)}</InOrder>
                {name === target ? (
                  <small className="is-target">target</small>
                ) : (
                  <TextButton onClick={() => onPredict(name)}>Predict this</TextButton>
                )}
              </div>
            )}
          </fieldset>
        );
      })}
      <Button onClick={() => onChange([...drafts, { ...blank, id: blank.id + 1 }])}>Add a formula</Button>
      <p className="note">
        Use <code>+ - * / ^</code>, comparisons, <code>and or not in</code>, and{" "}
        <code>{Object.keys(FUNCTIONS).join(" ")}</code>. A label or a date goes in <code>"quotes"</code>, and
        a name with spaces in <code>`backticks`</code>.
      </p>
    </div>
  );
}

function describeResult({ type, cells, missing, note }: ColumnPreview): string {
  const first = cells
    .slice(0, CELLS_SHOWN)
    .map((cell) => (cell === "" ? "missing" : type === "number" ? formatNumber(Number(cell)) : cell));
  const remark = note ? ` Note: ${note}` : missing > 0 ? ` ${formatCount(missing)} missing.` : "";
  return `${first.join(" · ")} …${remark}`;
}
