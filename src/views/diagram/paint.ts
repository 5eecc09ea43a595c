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

/** In a page, drawings follow the theme through its variables. */
export const PaintContext = createContext<Paint>({
  surface: "var(--copse-surface)",
  wash: "var(--copse-wash)",
  line: "var(--copse-line)",
  "line-strong": "var(--copse-line-strong)",
  ink: "var(--copse-ink)",
  muted: "var(--copse-muted)",
  accent: "var(--copse-accent)",
});
