import type { Page } from "@playwright/test";

/** What a page's panels say, in the terms that every release shares. */
export function panelsOn(page: Page): Promise<string[]> {
  return page.locator("[data-learner]").evaluateAll((panels) =>
    panels.map((panel) => {
      const { learner, source, state } = (panel as HTMLElement).dataset;
      const score = panel.querySelector(".copse-score strong")?.textContent;
      const leaves = /\d+ lea(f|ves)/.exec(panel.querySelector("footer")?.textContent ?? "")?.[0];
      return [learner, source, state, score, leaves].filter(Boolean).join(" · ");
    }),
  );
}

/** A record of the browser's storage, with its blob, if it has one, as text. */
export type StoredRecord = [key: string, value: { source?: { blob: string | Blob } }];

/** Puts `records` in the storage of the page's origin, and then gives all that is there. */
export function exchangeStorage(page: Page, records: StoredRecord[] = []): Promise<StoredRecord[]> {
  return page.evaluate(async (records) => {
    const opening = indexedDB.open("copse");
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("work"));
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const store = opening.result.transaction("work", "readwrite").objectStore("work");
    for (const [key, value] of records) {
      if (value.source) value.source.blob = new Blob([value.source.blob]);
      store.put(value, key);
    }
    const [keys, values] = [store.getAllKeys(), store.getAll()];
    await new Promise((resolve) => store.transaction.addEventListener("complete", resolve));
    opening.result.close();
    for (const { source } of values.result) if (source) source.blob = await source.blob.text();
    return keys.result.map((key, index): StoredRecord => [String(key), values.result[index]]);
  }, records);
}
