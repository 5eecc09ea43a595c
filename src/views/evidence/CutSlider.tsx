import { tickStep } from "d3-array";
import { type ReactElement, useEffect, useEffectEvent, useRef } from "react";
import type { TreeEvidence, ValueRange } from "../../study/inspect/summaries/evidence.ts";
import type { ColumnSchema } from "../../table/table.ts";
import { DAY_MS } from "../../table/values/date.ts";
import { formatValue } from "../../tree/format.ts";
import { columnOf } from "../../tree/shape.ts";
import type { ThresholdSplit, Tree } from "../../tree/tree.ts";
import { AXIS_HEIGHT } from "../diagram/layout.ts";
import { useSize } from "../use-size.ts";
import { positionOn } from "./CutAxis.tsx";
import { SplitChart } from "./SplitChart.tsx";
import "./cut-slider.css";

const CHART_HEIGHT = 84;
/** About how many places the cut can be dragged to. */
const STOPS = 150;
/** The slider's thumb, in pixels. Its middle stops half of that short of each end. */
const THUMB = 24;

export interface CutSliderProps {
  tree: Tree;
  node: number;
  split: ThresholdSplit;
  evidence?: TreeEvidence;
  onDrag: (threshold: number) => void;
  onDrop?: (threshold: number) => void;
}

/** The node's histogram under a native slider, which the mouse, a finger and the arrow keys all move. */
export function CutSlider({ tree, node, split, evidence, onDrag, onDrop }: CutSliderProps): ReactElement {
  const { threshold } = split;
  const column = columnOf(tree, split.column);
  const chart = evidence?.splits[node];
  const [container, size] = useSize();
  return (
    <div
      ref={container}
      className="copse-cut-slider"
      style={{ height: chart ? CHART_HEIGHT + AXIS_HEIGHT : 0 }}
    >
      {size && chart && "axis" in chart && (
        <>
          <svg aria-hidden="true" {...size}>
            <SplitChart
              tree={tree}
              split={split}
              evidence={{ ...chart, axis: { ...chart.axis, cut: drawnCut(chart.axis, threshold) } }}
              targetRange={evidence?.targetRange}
              means={tree.nodes[node].children?.map((child) => Number(tree.nodes[child].prediction)) ?? []}
              width={size.width}
              height={CHART_HEIGHT}
            />
          </svg>
          <Slider {...{ column, threshold }} axis={chart.axis} width={size.width} {...{ onDrag, onDrop }} />
        </>
      )}
    </div>
  );
}

interface SliderProps {
  column: ColumnSchema;
  axis: ValueRange;
  width: number;
  threshold: number;
  onDrag: (threshold: number) => void;
  onDrop?: (threshold: number) => void;
}

/** It counts in steps, so that every threshold that it gives is round. */
function Slider({ column, axis, width, threshold, onDrag, onDrop }: SliderProps): ReactElement {
  const step = stepOf(axis, column);
  const thresholdAt = (steps: number): number => Number((steps * step).toPrecision(15));
  const [first, last] = [Math.ceil(axis.low / step), Math.ceil(axis.high / step) - 1];
  const [left, right] = [first, last].map((steps) =>
    positionOn(axis, drawnCut(axis, thresholdAt(steps)), width),
  );

  // React's `onChange` hears every move. The browser's own `change` comes when the thumb is let go.
  const slider = useRef<HTMLInputElement>(null);
  const drop = useEffectEvent(() => onDrop?.(thresholdAt(Number(slider.current?.value))));
  useEffect(() => {
    const input = slider.current;
    input?.addEventListener("change", drop);
    return () => input?.removeEventListener("change", drop);
  }, []);
  return (
    <input
      ref={slider}
      type="range"
      aria-label={`Cut on ${column.name}`}
      aria-valuetext={formatValue(threshold, column)}
      style={{ left: left - THUMB / 2, width: right - left + THUMB, height: CHART_HEIGHT }}
      min={first}
      max={last}
      value={Math.floor(Number((threshold / step).toPrecision(15)))}
      onChange={({ target }) => onDrag(thresholdAt(target.valueAsNumber))}
    />
  );
}

function stepOf({ low, high, whole }: ValueRange, { type, clock }: ColumnSchema): number {
  const units = type === "date" ? [DAY_MS, 60_000] : clock ? [60] : [];
  const unit = units.find((length) => high - low > 5 * length) ?? 1;
  return unit * Math.max(tickStep(low / unit, high / unit, STOPS), whole ? 1 : 0);
}

/** Between whole numbers, a cut is drawn halfway. */
function drawnCut({ whole }: ValueRange, threshold: number): number {
  return whole ? Math.floor(threshold) + 0.5 : threshold;
}
