/** To a hundredth of a pixel, which keeps a picture's file small and the same on every machine. */
export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Many rectangles joined in one path cost the browser far less than an element each. */
export function rectPath(x: number, y: number, width: number, height: number): string {
  return `M${round(x)} ${round(y)}h${round(width)}v${round(height)}h${round(-width)}z`;
}

/** Past a half, which gives the ends a wider turn: a thick edge creases in a tight one. */
const BEND = 0.8;

/** Leaves and arrives heading straight down. */
export function curvePath([x0, y0]: [number, number], [x1, y1]: [number, number]): string {
  const bend = BEND * (y1 - y0);
  return `M${round(x0)} ${round(y0)}C${[x0, y0 + bend, x1, y1 - bend, x1, y1].map(round).join(" ")}`;
}

export function translate(x: number, y: number): string {
  return `translate(${round(x)} ${round(y)})`;
}
