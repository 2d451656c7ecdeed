import { isWithin, type Span } from './scale.ts'

/** Of the points in `span`, each pixel column's lowest and highest, so that no spike is lost. */
export function thin<Point extends { x: number; y: number }>(
  points: Point[],
  span: Span,
  columns: number,
): Point[] {
  const byColumn = Map.groupBy(
    points.filter(({ x }) => isWithin(x, span)),
    ({ x }) => Math.floor(((x - span[0]) / (span[1] - span[0])) * columns),
  )
  return [...byColumn.values()].flatMap((column) => {
    const lowest = column.reduce((kept, point) => (point.y < kept.y ? point : kept))
    const highest = column.reduce((kept, point) => (point.y >= kept.y ? point : kept))
    return column.filter((point) => point === lowest || point === highest)
  })
}
