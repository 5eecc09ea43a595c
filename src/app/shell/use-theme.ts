import { useLayoutEffect, useState } from "react";
import type { MenuItem } from "../../ui/Menu.tsx";

const STORAGE_KEY = "copse-theme";
const THEMES = { system: "The system’s theme", light: "Light", dark: "Dark" };

/** Applies the user's theme, and gives the menu items that choose one. */
export function useTheme(): MenuItem[] {
  const [theme, setTheme] = useState(
    () => withStorage((storage) => storage.getItem(STORAGE_KEY)) ?? "system",
  );
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return Object.entries(THEMES).map(([id, label], place) => ({
    label,
    checked: id === theme,
    startsGroup: place === 0,
    onSelect: () => {
      setTheme(id);
      withStorage((storage) => storage.setItem(STORAGE_KEY, id));
    },
  }));
}

/** Where storage is blocked or full, the choice lasts until the page is closed. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
