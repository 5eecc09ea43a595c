import { type ReactElement, useEffect, useState } from "react";
import { findAdapter } from "../../runtime/model/backend.ts";
import type { Backend } from "../../runtime/model/session.ts";
import { describeStatus } from "../../runtime/model/status.ts";
import { formatNumber } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { FigureTable } from "../../views/FigureTable.tsx";
import { type Measurement, measure, TABLE } from "./measure.ts";
import "./benchmark.css";

const BACKENDS: [Backend, string][] = [
  ["wasm", "WebAssembly"],
  ["webgpu", "WebGPU"],
];

export function Benchmark(): ReactElement {
  const [results, setResults] = useState<Partial<Record<Backend, Measurement>>>({});
  const [running, setRunning] = useState<{ backend: Backend; controller: AbortController }>();
  const [hasAdapter, setHasAdapter] = useState(true);
  useEffect(() => {
    void findAdapter().then((adapter) => setHasAdapter(adapter !== undefined));
  }, []);

  async function time(backend: Backend): Promise<void> {
    const controller = new AbortController();
    setRunning({ backend, controller });
    await measure(backend, controller.signal, (result) =>
      setResults((all) => ({ ...all, [backend]: result })),
    );
    setRunning(undefined);
  }

  return (
    <main className="benchmark">
      <a href="./">Back to Copse</a>
      <h1>Time the model</h1>
      <p>
        MetaTree scores all the nodes of a level in one call to its network. This page times that call on your
        machine, for nodes of {TABLE.rows} rows and {TABLE.columns} columns, and checks the answers against
        PyTorch's.
      </p>
      <div className="backends">
        {BACKENDS.map(([backend, name]) => {
          const isMissing = backend === "webgpu" && !hasAdapter;
          const isRunning = running?.backend === backend;
          const result = results[backend];
          return (
            <section key={backend} className="box" aria-label={name} data-state={result?.state}>
              <header>
                <h2>{name}</h2>
                <Button
                  variant={isRunning ? "plain" : "primary"}
                  disabled={isMissing || (running && !isRunning)}
                  onClick={() => (isRunning ? running.controller.abort() : time(backend))}
                >
                  {isRunning ? "Stop" : `Time ${name}`}
                </Button>
              </header>
              {isMissing && <p>This browser offers no WebGPU adapter.</p>}
              {result && <Figures backend={backend} result={result} />}
            </section>
          );
        })}
      </div>
      <p>
        Each time is a median after a warm-up, and includes the trip to the model's worker and back. To make
        the app use one backend, open it with <a href="./?backend=wasm">?backend=wasm</a> or{" "}
        <a href="./?backend=webgpu">?backend=webgpu</a>.
      </p>
    </main>
  );
}

function Figures({ backend, result }: { backend: Backend; result: Measurement }): ReactElement {
  const { state, status, adapter, difference, timings, error } = result;
  return (
    <>
      {difference !== undefined && (
        <dl>
          <dt>Runs on</dt>
          <dd>
            {backend === "wasm" ? "One thread of the CPU" : adapter?.name}
            {adapter?.software && " (software: this says nothing about a GPU)"}
          </dd>
          <dt>Differs from PyTorch by</dt>
          <dd data-figure="difference">{difference.toExponential(1)}</dd>
        </dl>
      )}
      {timings.length > 0 && (
        <FigureTable
          className="table"
          lines={timings}
          columns={[
            { title: "Nodes in a call", cell: ({ nodes }) => nodes },
            { title: "ms a call", cell: ({ ms }) => formatNumber(ms, 3) },
            { title: "ms a node", cell: ({ nodes, ms }) => formatNumber(ms / nodes, 3) },
          ]}
        />
      )}
      <p role="status">{state === "running" ? (describeStatus(status) ?? "Timing…") : error}</p>
    </>
  );
}
