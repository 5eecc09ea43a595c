/** The weight of one class's rows in each bar. `label` indexes the tree's classes, and is -1 for all the rarest. */
export interface Layer {
  label: number;
  counts: number[];
}

/** A stretch of a number or date column. */
export interface ValueRange {
  from: number;
  to: number;
  /** The values to print at the two ends. Outliers beyond them are drawn at the ends. */
  low: number;
  high: number;
  /** Whether there are such outliers below, and above. */
  clipped?: [boolean, boolean];
  /** Whether all the values are whole numbers. */
  whole?: boolean;
  /** Where to draw the threshold. */
  cut: number;
}

/** Equal bins from `axis.from` to `axis.to`. The cut lies between two of them. */
export interface Histogram {
  kind: "histogram";
  axis: ValueRange;
  layers: Layer[];
}

/** An even sample of a regression node's rows. */
export interface Scatter {
  kind: "scatter";
  axis: ValueRange;
  x: number[];
  y: number[];
  /** Against a mean of 1, where the rows have weights. */
  weights?: number[];
}

/** A bar for each of the commonest levels, in the order of the children that take them. */
export interface LevelBars {
  kind: "levels";
  levels: { code: number; name: string; child: number; weight: number; mean?: number }[];
  /** How many levels the node has, drawn or not. */
  levelCount: number;
  /** Empty for regression, where each level has a `mean`. */
  layers: Layer[];
}

/** How far each of an oblique split's terms moves the sum: its weight times its column's deviation. */
export interface Influences {
  kind: "influences";
  influences: number[];
}

export type SplitEvidence = Histogram | Scatter | LevelBars | Influences;

/** What the training rows look like at a tree's splits. Plain data, so a worker can send it. */
export interface TreeEvidence {
  /** By position in the tree's `nodes`; null for a leaf. */
  splits: (SplitEvidence | null)[];
  /** Regression: the range in which the targets lie, less outliers. */
  targetRange?: [number, number];
}
