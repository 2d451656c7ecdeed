import type { Point } from '../api/types.ts'

/** Each stretch of neighbouring measurements that share a condition, by their places. */
export function conditionRuns(points: Pick<Point, 'condition'>[]) {
  const runs: { condition: string; from: number; to: number }[] = []
  points.forEach(({ condition }, at) => {
    if (condition === null) return
    if (points[at - 1]?.condition === condition) runs.at(-1)!.to = at
    else runs.push({ condition, from: at, to: at })
  })
  return runs
}
