import type { ReactElement } from "react";
import type { Rate, Rates } from "../evaluate/rates.ts";
import { formatRange, RATE_NAMES } from "../study/rate-wording.ts";
import { formatPercent, NO_FIGURE } from "../study/wording.ts";
import { FigureTable } from "./FigureTable.tsx";
import "./rates-table.css";

export interface RatesLine {
  label: string;
  rates?: Rates;
}

/** Sensitivity, specificity and both predictive values, each with its 95% interval. */
export function RatesTable({
  lines,
  className = "",
}: {
  lines: RatesLine[];
  className?: string;
}): ReactElement {
  return (
    <FigureTable
      className={`rates-table ${className}`}
      lines={lines}
      columns={[
        { title: "", cell: ({ label }) => <bdi>{label}</bdi> },
        ...RATE_NAMES.map(([key, name]) => ({
          title: name[0].toUpperCase() + name.slice(1),
          cell: ({ rates }: RatesLine) => <RateCell rate={rates?.[key]} />,
        })),
      ]}
    />
  );
}

function RateCell({ rate }: { rate?: Rate | null }): ReactElement | string {
  if (!rate) return NO_FIGURE;
  return (
    <>
      {formatPercent(rate.value)} <small>({formatRange(rate)})</small>
    </>
  );
}
