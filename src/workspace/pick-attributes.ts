/** The names of those in `picks.ts`, which a demo fetches only if it has one. */
export const PICK_ATTRIBUTES = [
  "tab",
  "side",
  "by",
  "leaves-of",
  "x",
  "y",
  "regrow",
  "in-test-file",
  "row",
  "node",
  "typed",
] as const;
