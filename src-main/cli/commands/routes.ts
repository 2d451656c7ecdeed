import type { Api } from '../../api/contract.ts'
import { counted, shortDay } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import {
  areaPath,
  everyText,
  pointKey,
  POINT_STATES,
  wholePercent,
  type RoutePoint,
} from '../../vocabulary.ts'
import type { RouteStatus } from '../../workflows/routes/status.ts'
import type { Define } from '../definer.ts'
import { numberOption } from '../options.ts'
import { saveTable, tableFormatOf } from '../save.ts'
import { isoTime, lines, simulatedNote, textTable } from '../text.ts'
import { addWalkCommand } from './walk.ts'

interface RouteOptions {
  route: string
  create?: boolean
  rename?: string
  everyDays?: number
  add?: string[]
  before?: string
  remove?: string[]
  delete?: boolean
  due?: boolean
  out?: string
}

type Choices = Awaited<ReturnType<Api['routes']['choices']>>

export function addRouteCommands(define: Define): void {
  define<{ due?: boolean }>({
    usage: 'routes',
    summary: 'list the routes, soonest due first, with what is done, due and missed',
    configure: (command) => command.option('--due', 'list each point that is due or missed'),
    async run({ api, options: { due } }) {
      const routes = await api.routes.list()
      if (due) {
        const all = await Promise.all(routes.map(({ id }) => api.routes.get({ routeId: id })))
        const points = all.flatMap((route) => rowsOf(route, true))
        return { json: { points: points.map(pointJson) }, text: pointsText(points, true) }
      }
      const table = textTable(
        ['route', 'every, days', 'machines', 'points', 'done', 'due', 'missed', 'next by'],
        routes.map((one) => [
          one.simulated ? `${one.name} (simulated)` : one.name,
          one.everyDays,
          one.machines,
          one.points,
          one.share === null ? null : wholePercent(one.share),
          one.due,
          one.missed,
          one.dueAt === null ? null : shortDay(one.dueAt),
        ]),
      )
      return {
        json: { routes: routes.map(routeJson) },
        text: routes.length > 0 ? table : 'There are no routes. Make one with "route --create".',
      }
    },
  })

  define<RouteOptions>({
    usage: 'route',
    summary: 'show, make or change a route, or write its sheet',
    configure: (command) =>
      command
        .requiredOption('--route <name>', 'the route')
        .option('--create', 'make it, if there is none of that name')
        .option('--rename <name>', 'give it another name')
        .addOption(numberOption('--every-days <days>', 'how often it is walked'))
        .option('--add <what...>', 'AREA, ASSET or ASSET/SENSOR, in walking order')
        .option('--before <asset>', 'put or move what is added there, and not at the end')
        .option('--remove <what...>', 'AREA, ASSET or ASSET/SENSOR')
        .option('--delete', 'delete the route; its readings stay')
        .option('--due', 'only the points that are due or missed')
        .option('--out <file>', 'write a route sheet, in CSV or xlsx'),
    async run({ api, options }) {
      const { out, due = false } = options
      // Before anything is changed, so that a mistyped name changes nothing.
      const format = out && tableFormatOf(out)
      if (options.delete) {
        const { id, name } = await api.routes.find({ name: options.route })
        await api.routes.remove({ routeId: id })
        return { json: { deleted: name }, text: `Deleted the route "${name}". Its readings stay.` }
      }
      const routeId = await editRoute(api, options)
      const route = await api.routes.get({ routeId })
      if (format) {
        const { bytes } = await api.routes.sheet({ routeId, format, dueOnly: due })
        await saveTable(out, bytes)
      }
      const points = rowsOf(route, due)
      return {
        json: {
          ...routeJson(route),
          machines: route.machines.length,
          points: points.map(pointJson),
        },
        text: lines(
          `${route.name}: ${everyText(route.everyDays).toLowerCase()}, ${counted(route.points.length, 'point')}; ${route.done} done, ${route.due} due, ${route.missed} missed.`,
          simulatedNote(route.simulated),
          out ? `Wrote ${out}.` : pointsText(points, false),
        ),
      }
    },
  })

  addWalkCommand(define)
}

/** Gives the route's id. */
async function editRoute(api: Api, options: RouteOptions): Promise<number> {
  const { route: name, create, rename, everyDays, add = [], remove = [], before } = options
  const found = await api.routes.find({ name }).catch((error) => {
    if (!create || !(error instanceof UserError)) throw error
  })
  const isChanged = (rename ?? everyDays ?? options.add ?? options.remove) !== undefined
  if (found && !isChanged) return found.id

  const choices = await api.routes.choices()
  const old: RoutePoint[] = found ? (await api.routes.get({ routeId: found.id })).points : []
  const added = add.flatMap((what) => pointsNamed(choices, what))
  const leaving = remove.flatMap((what) => {
    const points = pointsNamed(choices, what, old)
    if (points.length > 0) return points
    throw new UserError(`"${what}" is not on the route.`, 'Check its name.')
  })
  const gone = new Set([...leaving, ...(before ? added : [])].map(pointKey))
  const kept = old.filter((point) => !gone.has(pointKey(point)))
  const at = before ? kept.indexOf(pointsNamed(choices, before, kept)[0]) : kept.length
  if (at < 0) throw new UserError(`"${before}" is not on the route.`, 'Name one that stays on it.')
  const points = [...kept.slice(0, at), ...added, ...kept.slice(at)]
  const { routeId } = await api.routes.save({
    routeId: found?.id,
    name: rename ?? found?.name ?? name,
    everyDays: everyDays ?? found?.everyDays ?? (await api.plant.settings()).measureEveryDays,
    // A machine's points are read together, at the place of its first.
    points: [...Map.groupBy(points, ({ assetId }) => assetId).values()].flat(),
  })
  return routeId
}

/** An asset's name goes before an area's. With `among`, it gives only points that are there. */
function pointsNamed(choices: Choices, what: string, among?: RoutePoint[]): RoutePoint[] {
  const wanted = what.trim().toLowerCase()
  const named = (key: 'name' | 'tag') =>
    choices.filter((asset) => asset[key]?.toLowerCase() === wanted)
  const within = (area: string | null) => `${areaPath(area).join('/').toLowerCase()}/`
  const inArea = choices.filter(({ area }) => within(area).startsWith(within(what)))
  const assets = [named('name'), named('tag'), inArea].find(({ length }) => length > 0)
  if (assets) {
    const ids = new Set(assets.map(({ id }) => id))
    if (among) return among.filter(({ assetId }) => ids.has(assetId))
    const points = assets.flatMap(({ id, sensors }) =>
      sensors.map((sensor) => ({ assetId: id, sensor })),
    )
    if (points.length > 0) return points
    throw new UserError(`"${what}" has no sensors yet.`, 'Set some up, or add ASSET/SENSOR.')
  }
  const [owner] = choices
    .filter(({ name }) => wanted.startsWith(`${name.toLowerCase()}/`))
    .sort((a, b) => b.name.length - a.name.length)
  if (!owner) {
    throw new UserError(`No asset or area is named "${what}".`, 'See them with "overview".')
  }
  const point = { assetId: owner.id, sensor: what.trim().slice(owner.name.length + 1) }
  return among?.filter((one) => pointKey(one) === pointKey(point)) ?? [point]
}

function rowsOf({ name: route, simulated, machines, points }: RouteStatus, dueOnly: boolean) {
  const names = new Map(machines.map(({ id, name }) => [id, name]))
  return points
    .filter(({ state }) => !dueOnly || state !== 'done')
    .map(({ assetId, ...point }) => ({ route, asset: names.get(assetId)!, simulated, ...point }))
}

type Row = ReturnType<typeof rowsOf>[number]

const pointJson = (row: Row) => ({ ...row, readAt: isoTime(row.readAt), dueAt: isoTime(row.dueAt) })

const routeJson = <Route extends Pick<RouteStatus, 'dueAt' | 'lastWalk'>>(route: Route) => ({
  ...route,
  dueAt: isoTime(route.dueAt),
  lastWalk: isoTime(route.lastWalk?.startedAt ?? null),
})

function pointsText(rows: Row[], withRoute: boolean): string {
  if (rows.length === 0) return 'There is no point to list.'
  const first = withRoute ? 0 : 1
  return textTable(
    ['route', 'asset', 'sensor', 'last read', 'due', 'state'].slice(first),
    rows.map(({ route, simulated, asset, sensor, readAt, dueAt, state, skipped }) =>
      [
        simulated ? `${route} (simulated)` : route,
        asset,
        sensor,
        readAt === null ? 'never' : shortDay(readAt),
        shortDay(dueAt),
        POINT_STATES[state].toLowerCase() + (skipped ? `; skipped: ${skipped}` : ''),
      ].slice(first),
    ),
  )
}
