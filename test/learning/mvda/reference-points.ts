import { range } from '../../../src-main/signal/statistics.ts'

/** The 30 × 6 table from which scikit-learn's values were made. */
export const POINTS = range(30).map((i) =>
  range(6).map((j) => Math.sin(1.7 * i * (j + 1) + j) / (j + 1) + 0.3 * Math.cos(i)),
)
