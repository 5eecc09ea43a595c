import { createContext } from "react";

export type Paint = Record<"surface" | "wash" | "line" | "line-strong" | "ink" | "muted" | "accent", string>;

/** The tokens of theme.css written out, because slide and drawing programs do not read CSS variables. */
export const PAINTS = {
  light: {
    surface: "#ffffff",
    wash: "#f3f4f5",
    line: "#e0e2e5",
    "line-strong": "#b4bac2",
    ink: "#1c2128",
    muted: "#59626e",
    accent: "#1f6b4f",
  },
  dark: {
    surface: "#1b1e23",
    wash: "#24282f",
    line: "#343a43",
    "line-strong": "#5d6673",
    ink: "#e9ecf0",
    muted: "#a3acb8",
    accent: "#6fd0a6",
  },
} satisfies Record<string, Paint>;

export type PaintTheme = keyof typeof PAINTS;

/** The theme's variables, each with its light value to fall back on, so that a chart also stands alone as a file. */
export const THEMED = Object.fromEntries(
  Object.entries(PAINTS.light).map(([name, light]) => [name, `var(--copse-${name}, ${light})`]),
) as Paint;

/** In a page, drawings follow the theme. */
export const PaintContext = createContext(THEMED);
