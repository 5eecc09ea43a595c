export interface Lineup {
  label: string;
  learners: string[];
}

/** The learners that each paper sets against one another, its own first. */
export const LINEUPS: readonly Lineup[] = [
  { label: "MetaTree paper", learners: ["metatree", "cart", "id3", "c45", "gosdt"] },
  { label: "TAO paper, axis-aligned", learners: ["tao", "cart", "c50", "guide", "gosdt", "oct"] },
  { label: "TAO paper, oblique", learners: ["tao-oblique", "oc1", "guide-oblique", "oct-oblique", "co2"] },
];
