import { type ReactElement, useState } from "react";
import { columnOf } from "../../tree/shape.ts";
import { CutSlider, type CutSliderProps } from "../../views/evidence/CutSlider.tsx";
import { TypedField } from "./TypedField.tsx";

type CutEditorProps = CutSliderProps & { onChange: (threshold: number | string) => Promise<void> };

/** A cut that can be dragged or typed. */
export function CutEditor({ split, onDrag, onChange, ...slider }: CutEditorProps): ReactElement {
  const [dragged, setDragged] = useState<number>();
  const threshold = dragged ?? split.threshold;
  const drag = (value: number): void => {
    setDragged(value);
    onDrag(value);
  };
  const drop = async (value: number): Promise<void> => {
    await onChange(value);
    setDragged((latest) => (latest === value ? undefined : latest));
  };
  return (
    <>
      <CutSlider {...slider} split={{ ...split, threshold }} onDrag={drag} onDrop={drop} />
      <TypedField
        label="Cut at"
        column={columnOf(slider.tree, split.column)}
        value={threshold}
        onChange={onChange}
      />
    </>
  );
}
