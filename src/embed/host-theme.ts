type Theme = "light" | "dark";

/** How documentation tools mark their theme on `html` or `body`. */
export const MARKS: Record<Theme, string[]> = {
  dark: [
    '[data-md-color-scheme="slate"]',
    '[data-theme="dark"]',
    '[data-bs-theme="dark"]',
    '[data-jp-theme-light="false"]',
    ".dark",
    ".quarto-dark",
    ".vscode-dark",
  ],
  light: [
    '[data-md-color-scheme="default"]',
    '[data-theme="light"]',
    '[data-bs-theme="light"]',
    '[data-jp-theme-light="true"]',
    ".light",
    ".quarto-light",
    ".vscode-light",
  ],
};

const PREFERS_DARK = "(prefers-color-scheme: dark)";

/** The theme around an element: the one that the page marks, else the one that it paints, else the system's. */
export function hostTheme(element: Element): Theme {
  const roots = [document.body, document.documentElement];
  for (const theme of ["dark", "light"] as const) {
    if (roots.some((root) => root?.matches(MARKS[theme].join()))) return theme;
  }
  return paintedTheme(element) ?? (matchMedia(PREFERS_DARK).matches ? "dark" : "light");
}

/** Calls `onChange` whenever the theme may have changed, until the signal aborts. */
export function watchHostTheme(onChange: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(onChange);
  for (const root of [document.documentElement, document.body]) {
    if (!root) continue;
    observer.observe(root, { attributes: true });
    // A background that fades has its new colour only at the end.
    root.addEventListener("transitionend", (event) => event.target === root && onChange(), { signal });
  }
  matchMedia(PREFERS_DARK).addEventListener("change", onChange, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * Some hosts, such as VitePress, mark only the dark theme. Their background shows when it is switched off.
 * Where nothing is painted, the text's colour tells: it is black unless the page has opted in to a dark scheme.
 */
function paintedTheme(element: Element): Theme | undefined {
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    const isDarkBehind = isDark(getComputedStyle(parent).backgroundColor);
    if (isDarkBehind !== undefined) return isDarkBehind ? "dark" : "light";
  }
  const isDarkText = isDark(getComputedStyle(element.parentElement ?? document.documentElement).color);
  if (isDarkText !== undefined) return isDarkText ? "light" : "dark";
  return undefined;
}

/** Undefined for a colour that is see-through, or in a notation other than `rgb()` and `oklch()`. */
function isDark(color: string): boolean | undefined {
  const lightness = /^okl(?:ch|ab)\(([\d.]+) [^/]*$/.exec(color)?.[1];
  if (lightness) return Number(lightness) < 0.6;
  const [red, green, blue] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(color)?.slice(1).map(Number) ?? [];
  return red === undefined ? undefined : 0.2126 * red + 0.7152 * green + 0.0722 * blue < 128;
}
