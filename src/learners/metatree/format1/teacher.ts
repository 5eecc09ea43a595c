import type { Random } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import type { Dataset } from "../../../table/dataset.ts";
import { placeRows } from "../bins.ts";
import { MASSES, WEIGHT } from "../kernels/lookahead.ts";
import { cellsOf, type Outcomes } from "../outcomes.ts";
import { sampleByCost } from "../sample.ts";
import { lessonFrom, synthesise } from "../teacher/synthesise.ts";
import type { Adviser, Site, Teacher } from "../teacher/teacher.ts";
import { boost } from "./boost.ts";
import { Lookahead } from "./lookahead.ts";

const SAMPLE_ROWS = 1024;
/** Lighter classes are pooled into the last of these. */
const MAX_CLASSES = 12;
const ROWS_PER_NODE = 1024;
const MOST_ROWS_TRAINED_ON = 2048;

/** Boosted trees label the synthetic rows, and each cut is rated by one more split, on those and on the real ones. */
export function teachByBoosting(data: Dataset, count: number, random: Random): Teacher {
  const lesson = lessonFrom(sampleByCost(data, SAMPLE_ROWS, random));
  const weights = pooledWeights(lesson.outcomes);
  const classCount = weights.length;
  const labels = lesson.outcomes.labels.map((label) => Math.min(label, classCount - 1));
  const model = boost(lesson, labels, classCount, random);
  const synthetic = synthesise(lesson, count, random);
  const masses = model.predict(synthetic).map((share, cell) => share * weights[cell % classCount]);

  function visit(site: Site): Adviser {
    const { scans, outcomes, syntheticRows, depthLeft, minLeaf } = site;
    const rows = syntheticRows.subarray(0, ROWS_PER_NODE);
    const width = MASSES + classCount;
    const cells = new Float64Array(rows.length * width).fill(1);
    for (const [i, row] of rows.entries()) {
      const own = masses.subarray(row * classCount, (row + 1) * classCount);
      cells[i * width + WEIGHT] = sum(own);
      cells.set(own, i * width + MASSES);
    }
    const placed = placeRows(scans, synthetic.lookup, rows);
    const lookaheads = [false, depthLeft > 1].map(
      (looksAhead) => new Lookahead(placed, cells, { classCount, minLeaf: 1, looksAhead }),
    );
    const onRealRows = new Lookahead(site.placed, cellsOf(outcomes), {
      classCount: outcomes.weights.length,
      minLeaf,
      looksAhead: depthLeft > 1,
      isBayesian: true,
    });
    return {
      channels: {
        teacherSkill: model.skill,
        logTeacherRows: Math.log(1 + Math.min(syntheticRows.length, MOST_ROWS_TRAINED_ON)),
      },
      advise(column, cuts) {
        const [step, ahead] = lookaheads.map((lookahead) => lookahead.outlooks(column, cuts));
        return onRealRows.outlooks(column, cuts).map((real, cut) => ({
          next: real,
          channels: {
            aheadGiniGain: real.purity,
            aheadAccuracyGain: real.correct,
            likelihoodGain: real.logLikelihood,
            expectedAccuracyGain: real.expectedCorrect,
            teacherGiniGain: step[cut].purity,
            teacherAccuracyGain: step[cut].correct,
            teacherAheadGiniGain: ahead[cut].purity,
            teacherAheadAccuracyGain: ahead[cut].correct,
          },
        }));
      },
    };
  }
  return { rows: count, lookup: synthetic.lookup, visit };
}

/** The classes' weights, the last being the mean over all the rows pooled in it. */
function pooledWeights({ weights, sums, labels }: Outcomes): Float64Array {
  const pooled = weights.slice(0, MAX_CLASSES);
  const last = pooled.length - 1;
  pooled[last] = sum(sums.subarray(1 + last)) / labels.filter((label) => label >= last).length;
  return pooled;
}
