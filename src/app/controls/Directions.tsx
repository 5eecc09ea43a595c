import type { ReactElement } from "react";
import type { Directions as ByColumn } from "../../table/dataset.ts";
import { quoted } from "../../table/wording.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Note } from "../../ui/Note.tsx";
import { Select } from "../../ui/Select.tsx";
import { changeSettings, useWorkspace } from "../store/app.ts";

const WAYS = [
  { value: "up", label: "never falls" },
  { value: "down", label: "never rises" },
] as const;

/** The columns that the prediction may follow one way only. */
export function Directions(): ReactElement | null {
  const study = useWorkspace((state) => state.study);
  const { monotone = {}, positive: chosen } = useWorkspace((state) => state.settings);
  if (!study) return null;
  const entries = Object.entries(monotone);
  const free = study.features.flatMap(({ name, levels, ordered }) =>
    (!levels || ordered) && !Object.hasOwn(monotone, name) ? name : [],
  );
  const positive = chosen ?? study.positive;
  // The class is stated along with them, or a filter that made another the rarest would turn them round.
  const set = (next: [string, ByColumn[string]][]): void =>
    changeSettings({ monotone: next.length > 0 ? Object.fromEntries(next) : undefined, positive });

  return (
    <fieldset className="stack directions" aria-label="Directions">
      <Note>
        {`${positive === undefined ? "The prediction" : `The rate of ${quoted(positive)}`} can be held to one direction in a column.`}
      </Note>
      {entries.map(([name, way], place) => (
        <div key={name} className="inline">
          <Select
            label={`As ${name} rises, it`}
            value={way}
            options={WAYS}
            onChange={(other) => set(entries.with(place, [name, other]))}
          />
          <IconButton
            small
            icon="close"
            label={`Remove the direction of ${name}`}
            onClick={() => set(entries.toSpliced(place, 1))}
          />
        </div>
      ))}
      {free.length > 0 && (
        <Select
          label="Keep a direction"
          value=""
          options={[{ value: "", label: "for a column…" }, ...free]}
          onChange={(name) => set([...entries, [name, "up"]])}
        />
      )}
    </fieldset>
  );
}
