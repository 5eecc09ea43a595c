import { followAddress } from "./follow-link.ts";
import { hearOtherTabs } from "./forget.ts";
import { moveFormat1 } from "./migrate.ts";
import { open } from "./open.ts";
import type { Tab } from "./tab.ts";

/** Joins a tab to the others, and opens its first table. */
export function start(tab: Tab): Promise<void> {
  const { notify, notifyError } = tab.notices;
  hearOtherTabs(tab);
  const moved = moveFormat1(notify, (project) => open(tab, undefined, () => ({ project, origin: "record" })));
  return followAddress(
    tab,
    moved.catch(notifyError).then(() => tab.listAgain()),
  );
}
