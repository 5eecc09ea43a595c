import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { formatShare } from "../../tree/format.ts";
import { classColor, valueColor } from "../palette.ts";
import { ConfusionMatrix } from "./ConfusionMatrix.tsx";
import { dodge } from "./dodge.ts";
import { LineChart } from "./LineChart.tsx";
import { PredictionChart } from "./PredictionChart.tsx";
import { RegionChart } from "./RegionChart.tsx";

const frame = { label: "A chart", width: 480, height: 280 };
const percent = (share) => formatShare(share);
const through = (...values) => values.map((y, index) => ({ x: index + 1, y }));
const axes = { x: { label: "Depth", ticks: [1, 2, 3, 4] }, y: { label: "Accuracy", format: percent } };

test.each(
  Object.entries({
    lines: (
      <LineChart
        {...frame}
        {...axes}
        series={[
          { label: "First", points: through(0.7, 0.86, 0.9, 0.91) },
          { label: "Second", points: through(0.7, 0.8, 0.88, 0.91) },
          { label: "Baseline", points: through(0.6, 0.6, 0.6, 0.6), reference: true },
        ]}
      />
    ),
    regions: (
      <RegionChart
        {...frame}
        colorOf={classColor}
        plane={{
          x: { column: "sown <on>", type: "date", low: Date.UTC(2024, 0), high: Date.UTC(2025, 0) },
          y: {
            column: "soil",
            type: "category",
            low: 0,
            high: 2,
            levels: ["clay", "a loam with a very long name indeed"],
          },
          points: [2, 4, 9].map((month, actual) => ({
            row: 0,
            x: Date.UTC(2024, month),
            y: 0.4 + actual / 2,
            actual,
          })),
        }}
        regions={{
          xEdges: [Date.UTC(2024, 0), Date.UTC(2024, 3), Date.UTC(2025, 0)],
          yEdges: [0, 1, 2],
          predicted: Float64Array.of(0, 1, 2, 2),
          share: Float64Array.of(1, 0.6, 1, 1),
          otherColumns: [],
        }}
      />
    ),
    predictions: (
      <PredictionChart
        {...frame}
        target="price"
        colorOf={(value) => valueColor(value / 100)}
        rows={[12, 30, 55, 70, 96].map((actual) => ({ actual, predicted: actual < 50 ? 21 : 74 }))}
      />
    ),
  }),
)("draws %s", async (name, chart) => {
  await expect(renderToStaticMarkup(chart)).toMatchFileSnapshot(`__snapshots__/${name}.svg`);
});

test.each([[[]], [[5]], [[0, 0]], [[-1.7e308, 1.7e308]], [[1e-300, 2e-300]], [[1, Number.NaN, Infinity]]])(
  "a line through %j has finite coordinates",
  (values) => {
    const series = [{ label: "Line", points: through(...values) }];
    expect(
      renderToStaticMarkup(<LineChart {...frame} x={{ label: "x" }} y={{ label: "y" }} series={series} />),
    ).not.toMatch(/NaN|Infinity/);
  },
);

test("dodged labels keep their order, their distance and their bounds", () => {
  const heights = fc.array(fc.integer({ min: 0, max: 200 }), { maxLength: 10 });
  const property = fc.property(heights, (wanted) => {
    const placed = dodge(wanted, 15, 0, 200);
    const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
    for (const [place, label] of order.entries()) {
      expect(placed[label]).toBeGreaterThanOrEqual(place === 0 ? 0 : placed[order[place - 1]] + 15 - 1e-9);
      expect(placed[label]).toBeLessThanOrEqual(200 + 1e-9);
    }
  });
  fc.assert(property, { seed: 0 });
  expect(dodge([50, 100, 100], 10, 0, 200)).toEqual([50, 95, 105]);
});

test("a confusion matrix pools the rarest classes and loses no row", () => {
  const classes = Array.from({ length: 40 }, (_, index) => `class ${index}`);
  const confusion = classes.map((_, actual) =>
    classes.map((_, predicted) => (predicted === 39 ? actual + 1 : 0)),
  );
  const markup = renderToStaticMarkup(
    <ConfusionMatrix label="Errors" classes={classes} confusion={confusion} />,
  );
  const counts = [...markup.matchAll(/>(\d+)<\/td>/g)].map(([, count]) => Number(count));
  expect(counts).toEqual([...classes.slice(10).map((_, index) => index + 11), 55]);
  expect(markup).toContain("10 others");
});
