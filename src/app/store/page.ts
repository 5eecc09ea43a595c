import { create } from "zustand";
import type { ColumnInfo, TableSource } from "../../runtime/workers/protocol.ts";
import type { Link } from "../../workspace/link.ts";
import type { HeldFile, Recent } from "./work.ts";

export interface Notice {
  tone: "info" | "warning" | "error";
  text: string;
  /** Lesser points, which the user can open. */
  notes?: string[];
  action?: { label: string; run: () => void };
  /** It leaves by itself, even though it has an action. */
  isPassing?: boolean;
  /** The notice is dismissed when its subject changes, or another table opens. */
  about?: "table" | "model" | "storage";
}

export type OpenDialog =
  | { kind: "data"; source: TableSource }
  | { kind: "second"; file: File; columns: ColumnInfo[] }
  | { kind: "elsewhere" | "embed" | "learners" | "saved" };

/** What the app has around its workspace. */
interface Page {
  /** The id that the table has in storage, or would have. */
  workId?: string;
  /** The table's file, unless it is a sample. */
  file?: HeldFile;
  /** The file that the trees are scored on, if there is one. */
  test?: HeldFile;
  /** MetaTree's, unless it is the shipped one. */
  model?: HeldFile;
  /** A link whose table has yet to come. */
  awaited?: Link;
  /** The tables in the browser's storage, the latest first. */
  recents: Recent[];
  /** This tab's work could not be stored. */
  isLost: boolean;
  /** How many elements a dragged file is over. */
  dragDepth: number;
  notices: Notice[];
  dialog: OpenDialog | null;
}

export const usePage = create<Page>(() => ({
  recents: [],
  isLost: false,
  dragDepth: 0,
  notices: [],
  dialog: null,
}));

export function openDialog(dialog: OpenDialog | null): void {
  usePage.setState({ dialog });
}
