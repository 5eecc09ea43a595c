// Each figure in a report's sentences is worked out again here, from the test file's rows and the rules that made them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mean, sum } from "d3-array";
import { afterAll, expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { formatRate } from "../tree/format.ts";
import { copse } from "./test-cli.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-finding-"));
afterAll(() => rmSync(folder, { recursive: true }));

const random = seededRandom(2);
/** `a` and `b` make four segments, which are the leaves from left to right. */
const draw = (count) =>
  Array.from({ length: count }, (_, place) => {
    const [a, b] = [Number(random() < 0.4), Number(random() < 0.5)];
    const leaf = 2 * a + b;
    const churn = random() < [0.02, 0.15, 0.6, 0.85][leaf] ? "yes" : "no";
    const kind = "pqrs"[random() < 0.7 ? leaf : Math.floor(4 * random())];
    return {
      a,
      b,
      leaf,
      id: `p${count + place}`,
      churn,
      kind,
      spend: Math.round(1000 * [2, 3, 6, 8][leaf] + 900 * random()),
      w: 1 + Math.floor(3 * random()),
    };
  });
const [train, rows] = [draw(2000), draw(1000)];
const inLeaves = (...leaves) => rows.filter(({ leaf }) => leaves.includes(leaf));
const whole = (value) => Math.round(value).toLocaleString("en");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
/** Student's quantile, to the figures that are printed. */
const quantile = (count) => 1.959964 + 2.3723 / (count - 1) + 2.82 / (count - 1) ** 2;
const variance = (values) => sum(values, (value) => (value - mean(values)) ** 2) / (values.length - 1);

function wilson(hits, count, format = formatRate) {
  const z = 1.959964;
  const reach = z * Math.sqrt((hits * (count - hits)) / count + z ** 2 / 4);
  return [-1, 1].map((sign) => format((hits + z ** 2 / 2 + sign * reach) / (count + z ** 2))).join(" to ");
}

function around(centre, error, count, format) {
  return [-1, 1].map((sign) => format(centre + sign * quantile(count) * error)).join(" to ");
}

const student = (values, format = whole) =>
  around(mean(values), Math.sqrt(variance(values) / values.length), values.length, format);

/** With `--test-groups id`, each row is written four times. */
async function report(target, ...flags) {
  const names = ["a", "b", target, ...["w", "id"].filter((name) => flags.includes(name))];
  const [first, second] = [train, rows].map((some, place) => {
    const path = join(folder, `${place}.csv`);
    const lines = some.flatMap((row) =>
      Array(flags.includes("id") ? 4 : 1).fill(names.map((name) => row[name])),
    );
    writeFileSync(path, [names, ...lines].join("\n"));
    return path;
  });
  const usual = ["--target", target, "--test", second, "--learners", "cart", "--no-reference"];
  const { out, err, code } = await copse("report", first, ...usual, ...flags);
  expect(code, err).toBe(0);
  return out
    .slice(out.indexOf("<body>"))
    .replace(/<[^>]*>/g, " ")
    .replaceAll("&quot;", '"')
    .replace(/ +/g, " ");
}

const churned = (some) => some.filter(({ churn }) => churn === "yes");

test("of a risk", async () => {
  const text = await report("churn", "--goal", "accuracy");
  const [flagged, cases] = [inLeaves(2, 3), churned(rows).length];
  const caught = churned(flagged).length;
  const segments = [3, 2].map((leaf) => {
    const [count, hits] = [inLeaves(leaf).length, churned(inLeaves(leaf)).length];
    const lift = hits / count / (cases / 1000);
    return `${count} rows, ${formatRate(count / 1000)} of all: ${formatRate(hits / count)} are "yes" (${wilson(hits, count)}), ${lift.toFixed(1)} times`;
  });
  const parts = [
    `2 of the 4 segments hold ${formatRate(flagged.length / 1000)} of the rows, and ${formatRate(caught / cases)} of the cases`,
    `the 1,000 test-file rows, which the tree never saw. Overall, ${formatRate(cases / 1000)} of them`,
    ...segments,
    `looking at ${flagged.length} rows, and catches ${caught} of the ${cases} cases, where as many rows taken at random would catch about ${whole((flagged.length * cases) / 1000)}.`,
    `${percent(caught / cases)} of "yes" caught 95% interval: ${wilson(caught, cases, percent)}`,
    `${percent(caught / flagged.length)} of its alarms are right 95% interval: ${wilson(caught, flagged.length, percent)}`,
    "Use CART",
  ];
  for (const part of parts) expect(text).toContain(part);
  const places = parts.map((part) => text.indexOf(part));
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

test("of a risk by weight", async () => {
  const text = await report("churn", "--goal", "accuracy", "--weight", "w");
  const shareOf = (some, all) => formatRate(sum(some, ({ w }) => w) / sum(all, ({ w }) => w));
  const flagged = inLeaves(2, 3);
  expect(text).toContain(
    `hold ${shareOf(flagged, rows)} of the weight, and ${shareOf(churned(flagged), churned(rows))} of the cases`,
  );
});

test("of a cost, and of a share to flag", async () => {
  const costs = rows.map(({ leaf, churn }) => (churn === "yes" ? 3 * (leaf < 2) : Number(leaf >= 2)));
  const figure = (cost) => cost.toPrecision(4);
  expect(await report("churn", "--cost", "yes=3")).toContain(
    `${figure(mean(costs))} cost per row 95% interval: ${student(costs, figure)}`,
  );
  const flagged = inLeaves(3).length;
  expect(await report("churn", "--flag-share", "0.25")).toContain(
    `${percent(flagged / 1000)} of the rows flagged 95% interval: ${wilson(flagged, 1000, percent)}`,
  );
});

test("of groups, whose repeated rows make no interval narrower", async () => {
  const spends = inLeaves(3).map(({ spend }) => spend);
  expect(await report("spend", "--test-groups", "id")).toContain(`(${student(spends, Math.round)})`);
  const right = rows.filter(({ leaf, kind }) => kind === "pqrs"[leaf]).length;
  expect(await report("kind", "--test-groups", "id")).toContain(
    `accuracy 95% interval: ${wilson(right, 1000, percent)}`,
  );
});

test("of a ranking, whose AUC has DeLong's interval", async () => {
  const [cases, others] = [churned(rows), rows.filter(({ churn }) => churn === "no")];
  const order = (one, other) => (Math.sign(one.leaf - other.leaf) + 1) / 2;
  const ofCases = cases.map((one) => mean(others, (other) => order(one, other)));
  const ofOthers = others.map((other) => mean(cases, (one) => order(one, other)));
  const error = Math.sqrt(variance(ofCases) / cases.length + variance(ofOthers) / others.length);
  expect(await report("churn", "--goal", "ranking")).toContain(
    `${percent(mean(ofCases))} AUC 95% interval: ${around(mean(ofCases), error, 1000, percent)}`,
  );
});

test("of many classes", async () => {
  const text = await report("kind");
  const isRight = ({ leaf, kind }) => kind === "pqrs"[leaf];
  const right = rows.filter(isRight).length;
  const [commonest] = [..."pqrs"].sort((a, b) =>
    sum(train, ({ kind }) => Number(kind === b) - Number(kind === a)),
  );
  const guessed = mean(rows, ({ kind }) => Number(kind === commonest));
  expect(text).toContain(
    `for ${percent(right / 1000)} of the rows, where one guess for all is right for ${percent(guessed)}.`,
  );
  expect(text).toContain(`accuracy 95% interval: ${wilson(right, 1000, percent)}`);
  for (const [leaf, kind] of [..."pqrs"].entries()) {
    const [count, hits] = [inLeaves(leaf).length, inLeaves(leaf).filter(isRight).length];
    expect(text).toContain(
      `"${kind}", and is right for ${formatRate(hits / count)} (${wilson(hits, count)})`,
    );
  }
  const byClass = [..."pqrs"].map((kind) =>
    rows.filter((row) => row.kind === kind).map((row) => Number(isRight(row))),
  );
  const error = Math.sqrt(sum(byClass, (hits) => variance(hits) / hits.length)) / 4;
  expect(text).toContain(
    `balanced accuracy 95% interval: ${around(
      mean(byClass, (hits) => mean(hits)),
      error,
      1000,
      percent,
    )}`,
  );
});

test("of a number", async () => {
  const text = await report("spend");
  const spends = (some) => some.map(({ spend }) => spend);
  const [top, bottom] = [spends(inLeaves(3)), spends(inLeaves(0))];
  const means = [0, 1, 2, 3].map((leaf) => mean(spends(train.filter((row) => row.leaf === leaf))));
  const misses = rows.map(({ leaf, spend }) => Math.abs(spend - means[leaf]));
  const guessed = mean(rows, ({ spend }) => Math.abs(spend - mean(spends(train))));
  for (const part of [
    `averages ${whole(mean(top))} in the top segment of 4, and ${whole(mean(bottom))} in the bottom one.`,
    `Overall, it averages ${whole(mean(spends(rows)))}.`,
    `the average is ${whole(mean(top))} (${student(top)})`,
    `misses by ${mean(misses).toFixed(1)} on average, where one guess for all misses by ${whole(guessed)}.`,
    `average miss 95% interval: ${student(misses, (miss) => miss.toFixed(1))}`,
    `RMSE 95% interval: ${student(
      misses.map((miss) => miss ** 2),
      (square) => Math.sqrt(square).toFixed(1),
    )}`,
  ])
    expect(text.replace(/(\d),(\d)/g, "$1$2")).toContain(part.replace(/(\d),(\d)/g, "$1$2"));
});

test("the title, the note and the names stay text", async () => {
  const csv = join(folder, "leaves.csv");
  const text = await report(
    "churn",
    "--title",
    "<i>Who</i>",
    "--note",
    "<script>x",
    "--name",
    "4=<b>=New",
    "--csv",
    csv,
  );
  expect(text).toMatch(/^ &lt;i&gt;Who&lt;\/i&gt; .* &lt;script&gt;x .* &lt;b&gt;=New a &gt; 0.5/);
  expect(readFileSync(csv, "utf8")).toMatch(/leaf,segment,rule.*\n4,<b>=New,/);
});
