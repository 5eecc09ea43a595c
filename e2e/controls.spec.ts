import { expect, test } from "@playwright/test";
import {
  cornerCsv,
  csvOf,
  drawingOf,
  dropFile,
  loadCsv,
  notices,
  openApp,
  panel,
  takeAsTable,
  waitForTrees,
} from "./helpers.ts";
import { chooseSample, setSeed, setTestShare } from "./page-controls.ts";

test("every sample is in one menu", async ({ page }) => {
  await openApp(page, "?learners=cart,id3");
  const samples = {
    "Noisy XOR": "xor",
    "Seattle weather": "weather",
    "Bird strikes": "bird-strikes",
    "Aircraft damage": "damage",
    "Life expectancy": "gapminder",
  };
  for (const [label, id] of Object.entries(samples)) {
    await chooseSample(page, label);
    await waitForTrees(page, `${id}.csv`);
    await expect(panel(page, "cart")).toHaveAttribute("data-state", "done");
    await expect(page).toHaveURL(new RegExp(`sample=${id}`));
  }
  await expect(panel(page, "cart")).toContainText("test RMSE");
  await expect(panel(page, "id3")).toContainText("classification only, not regression");
});

test("a table can be chosen or pasted, and its last column is the target", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "chosen.csv", mimeType: "text/csv", buffer: Buffer.from(cornerCsv(50)) });
  await waitForTrees(page, "chosen.csv");
  await expect(page.getByLabel("Target", { exact: true })).toHaveValue("label");

  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    cornerCsv(40).replaceAll(",", "\t"),
  );
  await takeAsTable(page, "Pasted table");
  await expect(page.getByRole("button", { name: /Pasted table/ })).toContainText("40 × 3");
});

test("each control refits, and the address brings the same trees back", async ({ page, browser }) => {
  await openApp(page, "?learners=cart");
  const changes = [
    () => page.getByLabel("Target", { exact: true }).selectOption("Sex"),
    () => page.getByRole("slider", { name: "Depth" }).fill("1"),
    () => setTestShare(page, "50%"),
    () => setSeed(page, 5),
  ];
  for (const change of changes) {
    const before = await drawingOf(page, "cart");
    await change();
    await waitForTrees(page);
    expect(await drawingOf(page, "cart")).not.toEqual(before);
  }
  await expect(page).toHaveURL(/\?sample=penguins&depth=1&test-share=0.5&seed=5&learners=cart#target=Sex$/);

  const other = await browser.newPage();
  await other.goto(page.url());
  await waitForTrees(other);
  expect(await drawingOf(other, "cart")).toEqual(await drawingOf(page, "cart"));
  await other.close();
});

test("a link made for another table keeps its other settings, and says what it dropped", async ({ page }) => {
  await openApp(page, "?sample=penguins&learners=cart&depth=1&seed=many#target=Price");
  await expect(notices(page)).toContainText("Price");
  await expect(page.getByLabel("Target", { exact: true })).toHaveValue("Species");
  await expect(panel(page, "cart")).toContainText("2 leaves");
});

test("a link's settings hold for a file that is dropped before the sample has arrived", async ({ page }) => {
  await page.route("**/penguins*", () => undefined);
  await page.goto("./?learners=cart&depth=1");
  await expect(page.getByText("Reading Penguins")).toBeVisible();
  await loadCsv(page, "early.csv", cornerCsv(50));
  await expect(page.locator("[data-learner]")).toHaveCount(1);
  await expect(panel(page, "cart")).toContainText("2 leaves");
});

test("rows can be held out by time", async ({ page }) => {
  await openApp(page, "?sample=weather&learners=cart");
  const before = await drawingOf(page, "cart");
  await page.getByRole("button", { name: /^Hold-out/ }).click();
  await page.getByLabel("Split rows").selectOption("by time");
  await expect(page).toHaveURL(/#time=date$/);
  await waitForTrees(page);
  expect(await drawingOf(page, "cart")).not.toEqual(before);
});

test("learners and their options are set from the registry", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await page.getByRole("button", { name: "Learners" }).click();
  const gosdt = page.getByRole("group", { name: "GOSDT", exact: true });
  await gosdt.getByRole("switch", { name: "GOSDT" }).check();
  await gosdt.getByRole("spinbutton").first().fill("0.9");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Learners" })).toBeFocused();
  await expect(panel(page, "gosdt")).toContainText("1 leaf");
  await expect(page).toHaveURL(/learners=cart,gosdt&gosdt.lambda=0.9/);
});

test("one click gives a paper's learners, whose code is fetched only then", async ({ page, context }) => {
  const fetched = [];
  context.on("request", (request) => request.serviceWorker() || fetched.push(request.url()));
  await openApp(page, "?learners=cart");
  expect(fetched.join()).not.toContain("/grow-");
  await page.getByRole("button", { name: "Learners" }).click();
  const lineup = page.getByRole("button", { name: "TAO paper, oblique" });
  await lineup.click();
  await expect(lineup).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Escape");
  for (const learner of ["tao-oblique", "oc1", "guide-oblique", "oct-oblique", "co2"])
    await expect(panel(page, learner)).toHaveAttribute("data-state", "done", { timeout: 60_000 });
  await expect(panel(page, "cart")).toHaveCount(0);
  expect(fetched.join()).toContain("/grow-");
});

test("a card whose tree equals an earlier card's says so", async ({ page }) => {
  await openApp(page, "?learners=cart,guide,oct");
  await expect(page.getByText(/Same tree as (CART|GUIDE)/)).toBeVisible();
  await expect(page.getByText("Same tree as")).toHaveCount(1);
});

test("GOSDT stops at its budget, and goes on when asked", async ({ page }) => {
  await openApp(page, "?learners=gosdt&gosdt.budget=1");
  await loadCsv(page, "noisy.csv", cornerCsv(3000, 8, 0.5));
  const goOn = panel(page, "gosdt").getByRole("button", { name: "Go on" });
  await expect(panel(page, "gosdt")).toContainText("not proved optimal");
  while (await goOn.isVisible()) {
    await goOn.click();
    await waitForTrees(page);
  }
  await expect(panel(page, "gosdt")).toContainText("· proved optimal");
});

test("Stop ends a search, which still shows its best tree so far", async ({ page }) => {
  // So wide a table takes the search minutes, and so it cannot end before the click.
  await openApp(page, "?learners=gosdt&gosdt.budget=0");
  await dropFile(page, "hard.csv", cornerCsv(6000, 400, 0.5));
  await expect(panel(page, "gosdt").locator("progress[value]")).toBeAttached();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(panel(page, "gosdt")).not.toHaveAttribute("data-state", "running");
  await expect(panel(page, "gosdt")).toContainText("not proved optimal");
});

test("a file that is empty, binary or of one class is refused by name, and the trees stay", async ({
  page,
}) => {
  await openApp(page, "?learners=cart");
  const before = await drawingOf(page, "cart");
  const png = Uint8Array.from([
    0x89,
    0x50,
    0x4e,
    0x47,
    13,
    10,
    26,
    10,
    0,
    0,
    0,
    13,
    ...new Array(200).fill(0),
  ]);
  const oneClass = csvOf([["size", "kind"], ...[1, 2, 3, 4, 5, 6].map((size) => [Math.sign(size), "oak"])]);
  const files = [
    ["empty.csv", "", /empty\.csv.*empty/],
    ["picture.csv", png, /picture\.csv.*(binary|image|picture|PNG)/],
    ["oaks.csv", oneClass, /oaks\.csv.*same class/],
  ] as const;
  for (const [name, content, message] of files) {
    await dropFile(page, name, content);
    await expect(notices(page).getByRole("alert")).toContainText(message);
    await expect(panel(page, "cart")).toHaveAttribute("data-source", "penguins.csv");
    expect(await drawingOf(page, "cart")).toEqual(before);
  }
  await loadCsv(page, "good.csv", cornerCsv(40));
  await expect(notices(page)).toBeHidden();
});

test("a target with nothing to learn is undone, with the reason", async ({ page }) => {
  await openApp(page, "?learners=cart");
  const rows = Array.from({ length: 30 }, (_, row) => [row % 7, "north", row % 7 > 3 ? "tall" : "short"]);
  await loadCsv(page, "plots.csv", csvOf([["age", "site", "height"], ...rows]));
  const before = await drawingOf(page, "cart");
  await page.getByLabel("Target", { exact: true }).selectOption("site");
  await expect(notices(page)).toContainText("site");
  await expect(page.getByLabel("Target", { exact: true })).toHaveValue("height");
  await waitForTrees(page);
  expect(await drawingOf(page, "cart")).toEqual(before);
});

test("a learner that fails says so in its own panel while the others finish", async ({ page }) => {
  await openApp(page, "?learners=cart,id3&cart.minLeaf=-3");
  await expect(panel(page, "cart")).toHaveAttribute("data-state", "error");
  await expect(panel(page, "cart")).toContainText('minLeaf must be a whole number from 1, not "-3"');
  await expect(panel(page, "id3")).toHaveAttribute("data-state", "done");
});

test("changing the target and back keeps an exclusion, and Auto on and off keeps the depth", async ({
  page,
}) => {
  await openApp(page, "?sample=bird-strikes&learners=cart&depth=3");
  const before = await drawingOf(page, "cart");
  for (const target of ["Wildlife Species", "Wildlife Size"]) {
    await page.getByLabel("Target", { exact: true }).selectOption(target);
    await waitForTrees(page);
  }
  expect(await drawingOf(page, "cart")).toEqual(before);

  await page.getByRole("button", { name: /^Size/ }).click();
  await page.getByRole("switch", { name: "Auto" }).check();
  await page.getByRole("switch", { name: "Auto" }).uncheck();
  await expect(page.getByRole("slider", { name: "Depth" })).toHaveValue("3");
});

test("each guard says what it did, and one click undoes it", async ({ page }) => {
  const rows = Array.from({ length: 80 }, (_, row) => {
    const isDead = (row * row) % 7 < 2;
    return [((row * 37) % 101) + 0.5, (row * 53) % 89, isDead ? "heart" : "", isDead ? "yes" : "no"].join();
  });
  await openApp(page, "?learners=cart");
  await loadCsv(page, "deaths.csv", ["age,pulse,cause,death", ...rows, ...rows, ...rows].join("\n"));
  const guards = page.getByRole("region", { name: "Guards against flattering scores" });
  await expect(guards).toContainText('"cause" gives away "death" by whether it is filled in');
  await expect(guards).toContainText("160 of the 240 rows are copies");
  await expect(panel(page, "cart")).not.toContainText("cause");

  await page.getByRole("button", { name: /^deaths\.csv/ }).click();
  await expect(page.getByLabel("Use cause")).not.toBeChecked();
  await page.getByRole("button", { name: "Cancel" }).click();

  await guards.getByRole("button", { name: "It is known beforehand: use it" }).click();
  await expect(panel(page, "cart")).toContainText("cause");
  await guards.getByRole("button", { name: "Split them like other rows" }).click();
  await expect(page).toHaveURL(/include=cause/);
  await expect(page).toHaveURL(/copies=apart/);
  await guards.getByRole("button", { name: "Keep them together" }).click();
  await expect(guards).toContainText("160 of the 240 rows are copies");
});
