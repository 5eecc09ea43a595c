import type { ReactElement } from "react";
import type { Interval } from "../../evaluate/intervals.ts";
import { clamp } from "../diagram/path.ts";
import { px } from "./Chart.tsx";
import { ACCENT, LINE, LINE_STRONG, MUTED, SURFACE } from "./style.ts";

export interface IntervalMarkProps {
  value: number;
  interval?: Interval;
  /** The scale that the marks in a column share. A value beyond it is drawn as an arrow at that end. */
  range: Interval;
  /** A value to rule a line at, such as the leader's. */
  guide?: number;
  emphasis?: boolean;
}

const HEIGHT = 36;
const MIDDLE = HEIGHT / 2;

/** A dot and its interval, as wide as its container. It repeats numbers printed beside it, so it is not read out. */
export function IntervalMark({ value, interval, range, guide, emphasis }: IntervalMarkProps): ReactElement {
  const shareOf = (score: number): number =>
    range.high > range.low ? (score - range.low) / (range.high - range.low) : 0.5;
  const at = (score: number): string => `${px(100 * clamp(shareOf(score), 0, 1))}%`;
  const color = emphasis ? ACCENT : MUTED;
  const beyond = Math.sign(shareOf(value) - clamp(shareOf(value), 0, 1));
  return (
    <svg width="100%" height={HEIGHT} overflow="visible" aria-hidden="true">
      {guide !== undefined && <line x1={at(guide)} x2={at(guide)} y2={HEIGHT} stroke={LINE} />}
      {beyond === 0 && interval && (
        <line
          x1={at(interval.low)}
          x2={at(interval.high)}
          y1={MIDDLE}
          y2={MIDDLE}
          stroke={emphasis ? ACCENT : LINE_STRONG}
          strokeWidth={2}
          strokeLinecap="round"
        />
      )}
      <svg x={at(value)} y={MIDDLE} overflow="visible" aria-hidden="true">
        {beyond === 0 ? (
          <circle r={5} fill={color} stroke={SURFACE} strokeWidth={2} />
        ) : (
          <path
            d="M-14 0H0M-4-4L0 0L-4 4"
            transform={`scale(${beyond} 1)`}
            fill="none"
            stroke={LINE_STRONG}
            strokeWidth={1.5}
          />
        )}
      </svg>
    </svg>
  );
}
