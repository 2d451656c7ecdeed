/**
 * An asset's measurements by column, since a month of them as objects is too slow to send. Each
 * distinct `State`, such as a level with its origin, is listed once.
 */
export interface PointColumns<State> {
  states: State[]
  /** Places in `states`. */
  state: number[]
  id: number[]
  time: (number | null)[]
  /** Null where it is the time. */
  x: number[] | null
  score: (number | null)[]
  /** A column for each sensor. */
  rms: (number | null)[][]
}

export function pointsOf<State extends object>(columns: PointColumns<State>) {
  const { states, state, id, time, x, score, rms } = columns
  return id.map((_, at) => ({
    id: id[at],
    time: time[at],
    /** Its place along the axis. */
    x: (x ?? time)[at]!,
    /** What was clustered, in the clustering's unit. */
    score: score[at],
    /** For each sensor, in its unit. */
    rms: rms.map((column) => column[at]),
    ...states[state[at]],
  }))
}
