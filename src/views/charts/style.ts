import { THEMED } from "../diagram/paint.ts";
import { type Font, NOTE_FONT } from "../text/measure.ts";

export const { ink: INK, muted: MUTED, surface: SURFACE, accent: ACCENT } = THEMED;
export const { line: LINE, "line-strong": LINE_STRONG } = THEMED;

export const TICK_FONT = NOTE_FONT;
export const LABEL_FONT: Font = { size: 12, weight: 400, lineHeight: 15 };

/** Apart from the class palette, so that a learner is not mistaken for a class. Shapes and names back them up. */
const SERIES_COLORS = ["#2f9468", "#7d70dd", "#d4607f", "#b08a1e", "#2b9bb3", "#b565c9", "#7b8594"];

/** Once the colours run out they come round again, on dashed lines with hollow markers of other shapes. */
export function isSecondRound(index: number): boolean {
  return Math.floor(index / SERIES_COLORS.length) % 2 === 1;
}

export function seriesColor(index: number): string {
  return SERIES_COLORS[index % SERIES_COLORS.length];
}
