import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { Popover } from "../../ui/Popover.tsx";

interface OrderEditorProps {
  column: string;
  levels: string[];
  onChange: (levels: string[]) => void;
}

/** An ordered category's labels as lines of text, which are quick to move even where there are dozens. */
export function OrderEditor({ column, levels, onChange }: OrderEditorProps): ReactElement {
  const apply = (form: FormData): void =>
    onChange(
      String(form.get("levels"))
        .split(/\r?\n/)
        .filter((line) => line.trim()),
    );
  return (
    <Popover label="Order" button={{ small: true, "aria-label": `Order of ${column}` }}>
      <form key={levels.join("\n")} className="stack" action={apply}>
        <label className="stack">
          One label to a line, from least to most
          <textarea
            className="control"
            name="levels"
            rows={Math.min(levels.length + 1, 12)}
            wrap="off"
            defaultValue={levels.join("\n")}
          />
        </label>
        <Button type="submit" variant="primary" small>
          Use this order
        </Button>
      </form>
    </Popover>
  );
}
