// The results in Zharmagambetov, Hada, Gabidolla and Carreira-Perpiñán, "Non-Greedy Algorithms for Decision Tree
// Optimization: An Experimental Comparison", tables II to VI.
import type { Task } from "../../src/table/dataset.ts";

export interface PaperTable {
  title: string;
  task: Task;
  /** Each of our learners, with the paper's columns that it stands beside. */
  columns: Record<string, string[]>;
  /** By set, a cell for each of the paper's columns: "score/depth/leaves", "t/o" (timed out) or "-" (not reported). */
  cells: Record<string, string[]>;
}

/** The paper gives the RMSE on ailerons in this unit. */
export const AILERONS_UNIT = 1e-4;

export const PAPER: PaperTable[] = [
  {
    title: "Axis-aligned trees: accuracy, %",
    task: "classification",
    columns: {
      tao: ["TAO"],
      cart: ["CART-R", "CART-Py"],
      c50: ["C5.0"],
      guide: ["GUIDE"],
      gosdt: ["GOSDT"],
      oct: ["OCT"],
    },
    cells: cellsOf(`
      iris           95.41/3/4.4       93.33/2.5/3.6     94.75/3/4.4       92.64/1.5/3.5    93.67/2.3/3.3     90.00/2/3      93.5/4
      wine           91.21/2.8/5.6     90.00/3/5.5       90.10/2.8/5.8     85.19/1.2/3.5    91.94/2.7/4.6     t/o            94.2/4
      dermatology    96.14/7/9.6       93.51/6.1/7.2     94.44/7/9.6       90.44/4.7/6.7    95.54/6.7/8.6     t/o            89.2/4
      balance        82.21/7.2/24.6    78.96/6.7/22.6    79.62/7.2/24.6    78.19/7.1/27.8   77.44/6.3/18.1    65.52/2.4/3.4  71.6/4
      breast         95.91/3.4/5.4     94.57/3.2/5.5     93.64/3.4/5.6     94.83/4/9        94.57/4/7.6       91.17/1/2      91.5/4
      blood          78.95/7.4/14      75.20/0/1         76.45/7.4/20.8    78.40/2.5/4.6    78.80/4.8/8.2     75.67/0/1      77.0/4
      german         73.35/5/6.6       72.21/4.9/6.6     72.29/5/7.6       69.13/5.2/19.10  69.95/4.5/5.9     t/o            69.8/4
      banknote       98.16/6/17.8      97.93/5.8/14      96.33/6/20.2      98.70/5.8/14.3   98.25/6.7/19      t/o            90.7/4
      contraceptive  56.95/4.6/6.6     54.37/4.3/7.6     54.25/4.6/7.4     49.39/11.1/89.6  55.19/5.6/12.7    t/o            53.3/4
      car            96.67/12.7/68     96.35/11.8/56.7   96.51/12.2/68     87.59/3.6/41.2   70.23/4.6/6.7     68.67/0/1      78.8/4
      segment        96.18/14/38.2     95.91/13.8/41.3   92.17/14/39.2     94.86/7.3/21     95.37/13.2/39.7   t/o            -
      spambase       93.19/14.2/50.2   91.92/10.7/41.7   89.62/14.4/55     92.85/14.7/68.6  92.77/12.3/53.5   t/o            86.1/4
      optdigits      86.08/12/193.8    84.26/11.7/107.2  85.19/12/198.2    80.33/10.8/72.6  84.56/13.4/126.6  t/o            54.7/4
      landsat        86.10/12/231.4    85.94/11.8/57.6   85.21/12/236.4    84.12/11.1/67.1  85.24/9.9/50.8    t/o            78.0/4
      pendigits      92.52/15.2/177.2  91.62/13.8/153.6  90.19/15.2/183.6  91.32/13.6/129   89.93/14/161.5    t/o            -
      letter         86.39/27/1550     86.04/26/920      86.07/27/1579     85.26/17/1343    83.93/23.4/994.8  t/o            -
      connect4       79.88/33.2/5336   78.29/27.7/1213   77.55/33.2/5744   77.84/16.8/813   71.66/16.7/38.4   t/o            -`),
  },
  {
    title: "Oblique trees: accuracy, %",
    task: "classification",
    columns: {
      "tao-oblique": ["TAO"],
      oc1: ["OC1"],
      "guide-oblique": ["GUIDE"],
      "oct-oblique": ["OCT"],
      co2: ["CO2"],
    },
    cells: cellsOf(`
      iris           94.40/3/8.1     85.67/1.6/2.6    94.33/2.3/3.3     95.1/4  -
      wine           92.00/5/16      84.45/2/3.2      93.33/2.4/3.5     91.6/4  -
      dermatology    97.97/5/13.5    84.46/3/5        97.84/5.1/6.2     92.6/4  -
      balance        94.72/4/9.9     88.96/2.9/4.3    85.60/5.8/8.3     87.6/4  -
      breast         97.71/3/7.8     81.07/2.5/4      95.64/1.8/3.2     94.0/4  -
      blood          80.42/6.3/19.1  77.93/3.9/5.7    79.87/2.4/3.5     77.4/4  -
      german         81.24/3/3.4     68.65/2.4/4.9    70.15/3.5/6.4     71.0/4  -
      banknote       99.18/3/7.4     91.64/4.2/9.3    98.80/5.1/8.3     98.7/4  -
      contraceptive  57.47/5/24.4    49.66/5.1/9.3    56.58/4/7.3       53.3/4  -
      car            98.03/7/38.3    95.49/3.5/5.6    70.23/3.6/5       87.5/4  -
      segment        96.48/8/135     88.53/5.3/11     95.48/15.2/31.2   -       96/8
      spambase       93.31/4/14.8    78.20/3.56/5.1   92.24/15.4/48     86.6/4  -
      optdigits      91.27/7/57.4    62.00/4.2/9.6    79.19/13.7/138.7  54.3/4  -
      landsat        87.81/7/70.6    73.54/6.3/13.4   85.97/17/50.5     78.2/4  -
      pendigits      96.80/8/146     84.42/5.9/19.4   91.80/20.1/135.5  -       92/12
      letter         90.41/11/1077   65.81/10.2/88.7  82.65/28/673.1    -       87/12
      connect4       81.09/8/210     75.42/8.6/32.8   72.01/17.9/26.5   -       78/16`),
  },
  {
    title: "Regression: RMSE",
    task: "regression",
    columns: { "tao-oblique": ["TAO"], tao: ["TAO"], cart: ["CART-R", "CART-Py"], guide: ["GUIDE"] },
    cells: cellsOf(`
      concrete  7.17/9.0/192.0  7.20/11.2/113.0  7.23/11.8/104.4  7.22/11.2/113.0  7.50/9.0/59.9
      airfoil   3.13/8.0/147.1  2.73/15.0/479.8  2.77/15.6/457.2  2.75/15.0/479.8  3.20/10.6/95.3
      abalone   2.18/6.0/58.6   2.32/5.0/12.8    2.38/4.8/11.0    2.34/5.0/12.8    2.30/6.0/18.1
      cpuact    2.71/6.0/52.7   3.26/9.0/57.2    3.36/8.7/52.8    3.28/9.0/57.2    10.99/8.4/21.8
      ailerons  1.76/6.0/60.2   2.55/7.0/15.0    2.21/7.8/66.6    2.85/7.0/15.0    2.06/8.5/66.1`),
  },
];

function cellsOf(text: string): PaperTable["cells"] {
  const lines = text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/ +/));
  return Object.fromEntries(lines.map(([set, ...cells]) => [set, cells]));
}
