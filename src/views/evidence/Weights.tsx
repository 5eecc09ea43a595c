import { Fragment, type ReactElement, use } from "react";
import { describeTerm } from "../../tree/describe.ts";
import { formatNumber } from "../../tree/format.ts";
import type { Term } from "../../tree/tree.ts";
import { AXIS_HEIGHT } from "../diagram/layout.ts";
import { PaintContext } from "../diagram/paint.ts";
import { round } from "../diagram/path.ts";
import { Text } from "../diagram/Text.tsx";
import { NOTE_FONT, textWidth } from "../text/measure.ts";
import { fitText } from "../text/wrap.ts";
import type { BarsPanel } from "./Bars.tsx";

const ROW_HEIGHT = 14;

interface WeightsProps extends BarsPanel {
  terms: Term[];
  /** Without these the terms rank by weight, which depends on their units, and so they get no bars. */
  influences?: number[];
}

/** The terms that move an oblique split's sum the most, each over a bar of how much. */
export function Weights({ tree, terms, influences, width, height }: WeightsProps): ReactElement[] {
  const paint = use(PaintContext);
  const rows = terms
    .map((term, index) => {
      const { name, weight } = describeTerm(tree, term);
      const text = `${weight < 0 ? "−" : "+"}${formatNumber(Math.abs(weight), 2)}`;
      return {
        index,
        name: term.level === undefined ? name : `${term.column}: ${term.level}`,
        text,
        size: influences?.[index] ?? Math.abs(weight),
      };
    })
    .sort((a, b) => b.size - a.size)
    .slice(0, Math.floor((height + AXIS_HEIGHT - 3) / ROW_HEIGHT));
  const nameX = Math.max(...rows.map(({ text }) => textWidth(text, NOTE_FONT))) + 4;
  const room = width - nameX;
  return rows.map(({ index, name, text, size }, row) => (
    <Fragment key={index}>
      {influences && size > 0 && (
        <rect
          x={round(nameX)}
          y={row * ROW_HEIGHT + 1}
          width={round(Math.max(2, (room * size) / rows[0].size))}
          height={ROW_HEIGHT - 1}
          rx={2}
          fill={paint["line-strong"]}
          fillOpacity={0.3}
        />
      )}
      <Text x={nameX - 4} y={row * ROW_HEIGHT + 1} anchor="end">
        {text}
      </Text>
      <Text x={nameX + 3} y={row * ROW_HEIGHT + 1} anchor="start" tone="ink">
        {fitText(name, NOTE_FONT, room - 3)}
      </Text>
    </Fragment>
  ));
}
