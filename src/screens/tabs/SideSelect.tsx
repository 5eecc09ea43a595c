import type { ReactElement } from "react";
import type { Side, Study } from "../../study/problem/problem.ts";
import { sideTitle } from "../../study/sides.ts";
import { Select } from "../../ui/Select.tsx";
import { usePicks } from "../shell.ts";

/** The rows that the views of errors and agreement look at. */
export function useSide({ testRows }: Study): Side {
  const [{ side }] = usePicks();
  return testRows === 0 ? "train" : (side ?? "test");
}

export function SideSelect({ study }: { study: Study }): ReactElement {
  const [, pick] = usePicks();
  return (
    <Select<Side>
      label="Rows"
      value={useSide(study)}
      onChange={(side) => pick({ side })}
      options={[
        { value: "test", label: sideTitle(study), disabled: study.testRows === 0 },
        { value: "train", label: "Training" },
      ]}
    />
  );
}
