import { create } from "zustand";
import type { TableSource } from "../../runtime/workers/protocol.ts";

export interface Notice {
  tone: "info" | "warning" | "error";
  text: string;
  /** Lesser points, which the user can open. */
  notes?: string[];
  action?: { label: string; run: () => void };
}

export type OpenDialog = { kind: "data"; source: TableSource } | { kind: "elsewhere" | "learners" };

/** What the app has around its workspace. */
interface Page {
  /** The name of the table in the browser's storage. */
  remembered: string | null;
  isStarting: boolean;
  /** Whatever is not needed for the first tree waits for this before it downloads. */
  hasHadTree: boolean;
  notices: Notice[];
  dialog: OpenDialog | null;
}

export const usePage = create<Page>(() => ({
  remembered: null,
  isStarting: true,
  hasHadTree: false,
  notices: [],
  dialog: null,
}));

export function openDialog(dialog: OpenDialog | null): void {
  usePage.setState({ dialog });
}
