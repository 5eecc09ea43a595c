import type { ComponentProps, ReactElement } from "react";
import { TEXT_FORMATS } from "../../export/formats.ts";
import { download } from "../../ui/download.ts";
import { Menu, type MenuItem } from "../../ui/Menu.tsx";
import { notify, notifyError, openDialog } from "../store/app.ts";
import { predictChosenFile } from "./predict-file.ts";
import { fileStem, type Subject } from "./subject.ts";

interface ExportMenuProps extends Omit<ComponentProps<typeof Menu>, "items"> {
  subject: Subject;
  firstItems?: MenuItem[];
  /** Offered where the tree has not seen every row. */
  onRefit?: () => void;
}

/** Drawing to a file takes React's server renderer, which most visits never need. */
const pictures = (): Promise<typeof import("./pictures.ts")> => import("./pictures.ts");

/** Every way to take one tree away. */
export function ExportMenu({ subject, firstItems = [], onRefit, ...menu }: ExportMenuProps): ReactElement {
  const save = (extension: string, content: Blob): void =>
    download(`${fileStem(subject)}.${extension}`, content);
  const png = async (): Promise<Blob> => (await pictures()).pngOf(subject);
  const items: MenuItem[] = [
    ...firstItems,
    {
      label: "Report…",
      hint: "Its finding, to send or print",
      onSelect: () => openDialog({ kind: "report", subject }),
      startsGroup: firstItems.length > 0,
    },
    item("Table of leaves, as CSV", async () => (await import("./save-leaves.ts")).saveLeaves(subject)),
    { ...item("SVG picture", async () => save("svg", (await pictures()).svgOf(subject))), startsGroup: true },
    item("PNG picture", async () => save("png", await png())),
    ...(typeof ClipboardItem === "undefined" ? [] : [item("Copy the picture", () => copy(png()))]),
    ...TEXT_FORMATS.map((format, index) => ({
      ...item(format.label, async () => (await import("./texts.ts")).saveText(subject, format)),
      startsGroup: index === 0,
    })),
    {
      ...item("Predict another file…", () => predictChosenFile(subject)),
      hint: "As CSV, beside the file’s own columns",
      startsGroup: true,
    },
    {
      label: "Score a table elsewhere…",
      hint: "In a database or code, with probabilities",
      onSelect: () => openDialog({ kind: "code", subject }),
    },
  ];
  const refit = subject.panel.configuration ? "Refit on all rows" : "Recount on all rows";
  if (onRefit) items.push({ label: refit, hint: "Then export that tree", onSelect: onRefit });
  return <Menu {...menu} items={items} />;
}

function item(label: string, act: () => Promise<void>): MenuItem {
  return { label, onSelect: () => act().catch(notifyError) };
}

/** Takes a promise, because Safari lets a page write to the clipboard only during the click itself. */
async function copy(png: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
  notify({ tone: "info", text: "The picture is on the clipboard." });
}
