export const DEEPEST = 2;
