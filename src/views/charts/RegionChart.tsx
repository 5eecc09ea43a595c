import { groups, sum } from "d3-array";
import type { ReactElement } from "react";
import type { PlaneAxis, PlotPlane } from "../../evaluate/plane.ts";
import type { Regions } from "../../evaluate/regions.ts";
import { round } from "../diagram/path.ts";
import { fitText } from "../text/wrap.ts";
import type { Axis } from "./axis.ts";
import type { ChartProps } from "./Chart.tsx";
import { Dots } from "./Dots.tsx";
import { type Area, Plot } from "./Plot.tsx";
import { INK, SURFACE, TICK_FONT } from "./style.ts";

export interface RegionChartProps extends ChartProps {
  plane: PlotPlane;
  regions: Regions;
  /** The colour of a class's index, or of a number. */
  colorOf: (value: number) => string;
  /** With it, each region that has room says what it predicts. */
  formatValue?: (value: number) => string;
}

const FULL_OPACITY = 0.3;
const OPACITY_STEPS = 5;

/** A tree's answers over two columns, under the rows. A region is paler where other columns also have a say. */
export function RegionChart({
  plane,
  regions,
  colorOf,
  formatValue,
  ...frame
}: RegionChartProps): ReactElement {
  const dots = plane.points.map((point) => ({ ...point, color: colorOf(point.actual) }));
  return (
    <Plot {...frame} x={axisOf(plane.x, frame.width * 0.7)} y={axisOf(plane.y, Infinity)} points={[]}>
      {(area) => (
        <>
          <rect
            x={area.left}
            y={area.top}
            width={area.right - area.left}
            height={area.bottom - area.top}
            fill={SURFACE}
          />
          <g shapeRendering="crispEdges" data-regions="">
            {patchesOf(regions, colorOf, area).map(({ fill, opacity, d }) => (
              <path key={`${fill} ${opacity}`} d={d} fill={fill} fillOpacity={opacity} />
            ))}
          </g>
          <Dots {...area} dots={dots} />
          {formatValue && (
            <g
              data-values=""
              fill={INK}
              stroke={SURFACE}
              strokeWidth={4}
              strokeLinejoin="round"
              paintOrder="stroke"
              fontWeight={600}
              textAnchor="middle"
            >
              {labelsOf(regions, area, formatValue).map(({ text, x, y }) => (
                <text key={`${x} ${y}`} x={round(x)} y={round(y + 4)}>
                  {text}
                </text>
              ))}
            </g>
          )}
        </>
      )}
    </Plot>
  );
}

/** `room` is the width that a category's names must share. */
function axisOf({ column, type, clock, low, high, clipped, levels }: PlaneAxis, room: number): Axis {
  const axis: Axis = { label: column, domain: [low, high], clipped, isDate: type === "date", clock };
  if (!levels) return axis;
  const format = (middle: number): string =>
    fitText(levels[Math.floor(middle)], TICK_FONT, room / levels.length - 4);
  return { ...axis, ticks: levels.map((_, level) => level + 0.5), format };
}

interface Patch {
  fill: string;
  opacity: number;
  d: string;
}

/** One path for each shade. Neighbours in a row that look alike are drawn as one rectangle. */
function patchesOf(
  { xEdges, yEdges, predicted, share }: Regions,
  colorOf: RegionChartProps["colorOf"],
  { toX, toY }: Area,
): Patch[] {
  const patches = new Map<string, Patch>();
  const patchAt = (cell: number): Patch => {
    const fill = colorOf(predicted[cell]);
    const opacity = round((FULL_OPACITY * Math.ceil(share[cell] ** 2 * OPACITY_STEPS)) / OPACITY_STEPS);
    const key = `${fill} ${opacity}`;
    const patch = patches.get(key) ?? { fill, opacity, d: "" };
    patches.set(key, patch);
    return patch;
  };
  const columns = xEdges.length - 1;
  for (let row = 0; row < yEdges.length - 1; row++) {
    for (let start = 0, end = 1; start < columns; start = end++) {
      const patch = patchAt(row * columns + start);
      while (end < columns && patchAt(row * columns + end) === patch) end++;
      patch.d += `M${toX(xEdges[start])} ${toY(yEdges[row])}H${toX(xEdges[end])}V${toY(yEdges[row + 1])}H${toX(xEdges[start])}Z`;
    }
  }
  return [...patches.values()];
}

/** The pixels that a label needs. */
const LABEL_ROOM = { width: 48, height: 16 };

/** Each value in the middle of its region, from the largest down, wherever that is inside the region and clear of the others. */
function labelsOf(
  { xEdges, yEdges, predicted }: Regions,
  { toX, toY }: Area,
  format: (value: number) => string,
) {
  const columns = xEdges.length - 1;
  const cells = Array.from(predicted, (value, cell) => {
    const [left, right] = [0, 1].map((end) => toX(xEdges[(cell % columns) + end]));
    const [bottom, top] = [0, 1].map((end) => toY(yEdges[Math.floor(cell / columns) + end]));
    return { value, left, right, top, bottom, size: (right - left) * (bottom - top) };
  });
  const regions = groups(cells, ({ value }) => value).map(([value, own]) => {
    const size = sum(own, (cell) => cell.size);
    const x = sum(own, (cell) => (cell.size * (cell.left + cell.right)) / 2) / size;
    const y = sum(own, (cell) => (cell.size * (cell.top + cell.bottom)) / 2) / size;
    const isInside = own.some(
      ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom,
    );
    return { text: format(value), x, y, size: isInside ? size : 0 };
  });
  const labels: typeof regions = [];
  for (const region of regions.sort((a, b) => b.size - a.size)) {
    const isClear = labels.every(
      ({ x, y }) => Math.abs(x - region.x) > LABEL_ROOM.width || Math.abs(y - region.y) > LABEL_ROOM.height,
    );
    if (isClear && region.size > LABEL_ROOM.width * LABEL_ROOM.height) labels.push(region);
  }
  return labels;
}
