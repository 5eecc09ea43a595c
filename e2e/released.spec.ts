import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { exchangeStorage, panelsOn } from "../released/page.ts";
import { notices, openApp } from "./helpers.ts";

for (const release of readdirSync("released/fixtures")) {
  const { links, work, attributes } = JSON.parse(
    readFileSync(`released/fixtures/${release}/page.json`, "utf8"),
  );

  test(`links made by ${release} give the same trees`, async ({ page }) => {
    for (const [link, panels] of Object.entries(links)) {
      await openApp(page, link);
      expect(await panelsOn(page), link).toEqual(panels);
      await expect(notices(page)).toBeHidden();
    }
  });

  test(`work saved by ${release} opens whole, and is fitted afresh`, async ({ page }) => {
    await openApp(page, "?learners=cart");
    await exchangeStorage(page, work.records);
    await openApp(page);
    await expect.poll(() => panelsOn(page)).toEqual(work.panels);
  });

  test(`the elements take every attribute of ${release}`, async ({ page }) => {
    await page.goto("./embed.html");
    for (const [tag, names] of Object.entries(attributes)) {
      expect(await page.evaluate((tag) => customElements.get(tag).observedAttributes, tag)).toEqual(
        expect.arrayContaining(names),
      );
    }
  });
}
