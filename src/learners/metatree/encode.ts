import type { Evidence } from "./evidence.ts";
import { CHANNELS, type Channels } from "./format.ts";

export type NetworkInputs = Record<string, { data: Float32Array; dims: number[] }>;

export interface GridShape {
  columns: number;
  cuts: number;
}

/** The smallest grid that holds every node's candidates. */
export function gridFor(batch: Evidence[]): GridShape {
  return {
    columns: Math.max(...batch.map(({ columns }) => columns.length)),
    cuts: Math.max(...batch.flatMap(({ columns }) => columns.map(({ cuts }) => cuts.length))),
  };
}

/** Lays nodes out as the network's inputs. Training examples are written by this same function. */
export function encode(batch: Evidence[], grid: GridShape): NetworkInputs {
  const tensor = (...shape: number[]): NetworkInputs[string] => {
    const dims = [batch.length, ...shape];
    return { dims, data: new Float32Array(dims.reduce((size, length) => size * length)) };
  };
  const inputs: NetworkInputs = {
    cuts: tensor(grid.columns, grid.cuts, CHANNELS.cuts.length),
    live: tensor(grid.columns, grid.cuts),
    columns: tensor(grid.columns, CHANNELS.columns.length),
    node: tensor(CHANNELS.node.length),
    task: tensor(CHANNELS.task.length),
  };
  for (const [n, node] of batch.entries()) {
    write(inputs.node.data, n, CHANNELS.node, node.channels);
    write(inputs.task.data, n, CHANNELS.task, node.channels);
    for (const [c, column] of node.columns.entries()) {
      const slot = n * grid.columns + c;
      write(inputs.columns.data, slot, CHANNELS.columns, column.channels);
      for (const [i, cut] of column.cuts.entries()) {
        inputs.live.data[slot * grid.cuts + i] = 1;
        write(inputs.cuts.data, slot * grid.cuts + i, CHANNELS.cuts, cut.channels);
      }
    }
  }
  return inputs;
}

function write(data: Float32Array, slot: number, names: string[], channels: Channels): void {
  for (let i = 0; i < names.length; i++) data[slot * names.length + i] = channels[names[i]];
}
