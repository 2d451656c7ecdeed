import { levelOf, ZONE_LEVELS, type Level } from '../../src-main/api/constants.ts'
import type { api } from '../api/client.ts'
import type { Clustering, Result } from '../api/types.ts'
import type { Sheet } from '../trend/sheet.ts'

type Patch = Extract<Result<typeof api.labels.change>, { patch: object }>['patch']

/** The sheet with a change's labels. What follows from them comes with the next whole sheet. */
export function patched(sheet: Sheet, { ids, states, state, clustering, ...moves }: Patch): Sheet {
  const changed = new Map(ids.map((id, at) => [id, states[state[at]]]))
  const points = sheet.points.map((point) => {
    const labels = changed.get(point.id)
    if (!labels) return point
    const isVouched = labels.levelOrigin === 'engineer' || labels.condition !== null
    return point.stopped && !isVouched
      ? { ...point, excluded: labels.excluded }
      : { ...point, ...labels, stopped: false }
  })
  return {
    ...sheet,
    ...moves,
    points,
    clustering: sheet.clustering && { ...sheet.clustering, ...clustering },
    ambiguous: sheet.ambiguous.filter((id) => !changed.has(id)),
  }
}

/** What moving the boundaries will give, to show while a long history's labels are being stored. */
export function withBoundaries(sheet: Sheet, boundaries: Clustering['boundaries']): Sheet {
  const clustering = sheet.clustering!
  const points = sheet.points.map((point) => {
    const { score, levelOrigin, zone } = point
    if (score === null || (levelOrigin !== 'clustering' && levelOrigin !== 'boundary')) return point
    const floor = zone && clustering.method === 'baseline' ? ZONE_LEVELS[zone] : 0
    const level = Math.max(levelOf(score, boundaries), floor) as Level
    return level === point.level ? point : { ...point, level }
  })
  return { ...sheet, points, clustering: { ...clustering, boundaries } }
}
