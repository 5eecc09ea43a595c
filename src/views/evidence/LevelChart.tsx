import type { ReactElement } from "react";
import type { LevelBars } from "../../study/inspect/summaries/evidence.ts";
import { countOf, formatCount } from "../../tree/format.ts";
import { PADDING } from "../diagram/layout.ts";
import { Text } from "../diagram/Text.tsx";
import { NOTE_FONT, textWidth } from "../text/measure.ts";
import { fitText } from "../text/wrap.ts";
import { type BarsPanel, ClassBars, MeanBars } from "./Bars.tsx";
import { Cuts } from "./CutAxis.tsx";

/** A name cut shorter than this says nothing. */
const NARROWEST_NAME = 34;
const NAME_SPACING = 4;
/** With a cut between every pair of many bars, the cuts would hide the bars. */
const MOST_CUTS = 4;

/** Rows by category: by class, or for regression coloured by their mean. */
export function LevelChart({ bars, ...panel }: BarsPanel & { bars: LevelBars }): ReactElement {
  const { width, height } = panel;
  const { levels, layers, levelCount } = bars;
  const slot = width / levels.length;
  const cuts = levels.flatMap(({ child }, bar) =>
    bar > 0 && child !== levels[bar - 1].child ? [bar * slot] : [],
  );
  const named =
    slot >= NARROWEST_NAME || levels.every(({ name }) => textWidth(name, NOTE_FONT) <= slot - NAME_SPACING);
  // A long name may take what its neighbours leave of their slots, and at the ends some of the padding.
  const spare = (bar: number): number =>
    levels[bar]
      ? Math.max(slot - NAME_SPACING - textWidth(levels[bar].name, NOTE_FONT), 0)
      : 2 * PADDING.x - 2;
  const roomFor = (bar: number): number => slot - NAME_SPACING + Math.min(spare(bar - 1), spare(bar + 1));
  const caption =
    levelCount > levels.length
      ? `top ${levels.length} of ${formatCount(levelCount)}`
      : countOf(levelCount, "category", "categories");
  return (
    <>
      {layers.length > 0 ? <ClassBars {...panel} layers={layers} /> : <MeanBars {...panel} levels={levels} />}
      <Cuts {...panel} at={cuts.length <= MOST_CUTS ? cuts : []} />
      {named ? (
        levels.map(({ code, name }, bar) => (
          <Text key={code} x={(bar + 0.5) * slot} y={height + 1} isName>
            {fitText(name, NOTE_FONT, roomFor(bar))}
          </Text>
        ))
      ) : (
        <Text x={width / 2} y={height + 1}>
          {caption}
        </Text>
      )}
    </>
  );
}
