import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { BarChart } from "./BarChart.tsx";

const frame = { label: "A chart", width: 480, height: 280 };

test("draws bars", async () => {
  const chart = (
    <BarChart
      {...frame}
      axis={{ label: "Points above the rest" }}
      bars={[
        { label: "Ahead", value: 1.4, interval: { low: 0.9, high: 1.9 }, style: 0 },
        { label: "Behind", value: -0.6 },
      ]}
    />
  );
  await expect(renderToStaticMarkup(chart)).toMatchFileSnapshot("__snapshots__/bars.svg");
});
