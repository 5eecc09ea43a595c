import { gather } from "../../../table/dataset.ts";
import { type AxisCut, listCuts, placeOnAxis } from "../axis.ts";
import { binPlaces } from "../bins.ts";
import { kernels } from "../kernels/compiled.ts";
import { GAINS_PER_CUT } from "../kernels/teacher-gains.ts";
import type { Scan } from "../scan.ts";
import type { Teacher } from "./synthesise.ts";

/** A node's share of the synthetic rows. */
export interface SyntheticRows {
  teacher: Teacher;
  rows: Int32Array;
}

/** A cut's gains per unit of synthetic weight, measured on the teacher's class probabilities. */
export interface TeacherGains {
  teacherGiniGain: number;
  teacherAccuracyGain: number;
  teacherAheadGiniGain: number;
  teacherAheadAccuracyGain: number;
}

/** More synthetic rows than this add cost and no precision. */
const ROWS_PER_NODE = 1024;

/** The teacher gains of each column's cuts, which must ascend. */
export function measureTeacherGains(
  { teacher, rows: all }: SyntheticRows,
  scans: Scan[],
  cuts: AxisCut[][],
  looksAhead: boolean,
): TeacherGains[][] {
  const rows = all.subarray(0, ROWS_PER_NODE);
  const { classCount, probabilities } = teacher;
  const places = scans.map(({ axis }) =>
    placeOnAxis(axis, gather(teacher.lookup(axis.feature.schema.name).values, rows)),
  );
  const { slots, columns } = binPlaces(looksAhead ? scans : [], places);
  const weights = new Float64Array(rows.length * classCount).map(
    (_, cell) => probabilities[rows[Math.floor(cell / classCount)] * classCount + (cell % classCount)],
  );
  const whole = kernels.weighSlots(weights, classCount, slots, columns);
  return cuts.map((columnCuts, column) => {
    const figures = kernels.teacherGains(
      weights,
      classCount,
      slots,
      columns,
      whole,
      places[column],
      ...listCuts(columnCuts),
    );
    return columnCuts.map((_, cut) => gainsAt(figures, cut * GAINS_PER_CUT));
  });
}

function gainsAt(figures: Float64Array, at: number): TeacherGains {
  return {
    teacherGiniGain: figures[at],
    teacherAccuracyGain: figures[at + 1],
    teacherAheadGiniGain: figures[at + 2],
    teacherAheadAccuracyGain: figures[at + 3],
  };
}
