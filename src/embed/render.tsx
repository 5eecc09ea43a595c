import { options } from "preact";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { Alert, Boundary } from "../ui/Boundary.tsx";
import type { Mount } from "./base-element.ts";
import { lateStyles } from "./late-styles.ts";

// The elements are built with Preact, which hands `tabIndex` to an SVG in a case that it does not know.
const beforeVnode = options.vnode;
options.vnode = (vnode) => {
  beforeVnode?.(vnode);
  if (vnode.type !== "svg" || !("tabIndex" in vnode.props)) return;
  const { tabIndex, ...others } = vnode.props;
  vnode.props = Object.assign(others, { tabindex: tabIndex });
};

/** Gives a function that draws into the mount. A fault while drawing stays inside the element. */
export function rendererFor({ container, signal }: Mount): (content: ReactNode) => void {
  const { adoptedStyleSheets } = container.getRootNode() as ShadowRoot;
  if (!adoptedStyleSheets.includes(lateStyles)) adoptedStyleSheets.push(lateStyles);
  const root = createRoot(container);
  signal.addEventListener("abort", () => root.unmount());
  return (content) => {
    if (!signal.aborted) root.render(<Boundary resetKey={content}>{content}</Boundary>);
  };
}

/** Draws an error in place of the contents, and tells the page of it. */
export function showError(mount: Mount, render: (content: ReactNode) => void, { message }: Error): void {
  render(<Alert>{message}</Alert>);
  mount.emit("copse-error", { message });
}
