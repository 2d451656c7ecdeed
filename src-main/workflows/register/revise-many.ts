import { columnFinder } from '../../formats/headed-table.ts'
import { getAsset, listSensors, type Asset } from '../../history/assets.ts'
import {
  fits,
  limitsByName,
  storeLimitsByName,
  type NamedLimits,
} from '../../history/awaited-limits.ts'
import { copyBands, findBand, listBands, refuseTooMany } from '../../history/bands.ts'
import type { Workspace } from '../../history/workspace.ts'
import { onUserError, UserError } from '../../user-error.ts'
import {
  BAND_QUANTITIES,
  bandRangeText,
  indicatorFacts,
  type Limits,
  type OwnBand,
} from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { checkSetUp } from '../set-up/set-up.ts'
import { keyOf } from './cell-text.ts'
import { HEADINGS, WRITTEN_COLUMNS, type Cells, type Column } from './columns.ts'
import { changesBetween, entryOf, listChange, storeEntry } from './entry.ts'
import type { Entry, FieldChange } from './entry.ts'
import { withCells } from './read-row.ts'
import { carryOut, noteTaker, type Confirmation, type Plan } from './revision.ts'

interface Selection extends Confirmation {
  assetIds: number[]
}

/** What becomes of one asset, and of what it holds beyond its entry. */
type Reviser = (
  asset: Asset,
  before: Entry,
  note: (text: string) => void,
) => { after: Entry; more?: { changes: FieldChange[]; store(): void }[] }

const OWN_COLUMNS: Column[] = ['asset', 'tag', 'serial', 'simulated']

/** `values` are cells under their headers, as a row of the register would hold them. */
export function editAssets(
  context: TaskContext,
  request: Selection & { values: Record<string, string> },
) {
  const [headers, cells]: Cells[] = [{}, {}]
  const placesIn = columnFinder(HEADINGS.columns)
  for (const [header, value] of Object.entries(request.values)) {
    const [column] = placesIn([header]).keys()
    if (!column || OWN_COLUMNS.includes(column)) {
      const shared = WRITTEN_COLUMNS.filter((one) => !OWN_COLUMNS.includes(one))
      throw new UserError(
        `"${header}" is not something that assets can share.`,
        `Set any of: ${shared.join(', ')}.`,
      )
    }
    ;[headers[column], cells[column]] = [header, value]
  }
  const revise: Reviser = (_, before, note) => ({
    after: withCells(before, cells, { headers, mark: null, note }),
  })
  return carryOut(context, request, () => planEach(context, request.assetIds, revise))
}

/**
 * Makes the assets twins of the source, in its group or the one named. Each keeps its name, area,
 * tag, criticality, serial number and tachometer, and the sensors, limits and bands that the source lacks.
 */
export function copySetUp(
  context: TaskContext,
  request: Selection & { sourceId: number; twins?: string },
) {
  const { workspace } = context
  return carryOut(context, request, () => {
    const source = getAsset(workspace, request.sourceId)
    const others = request.assetIds.filter((id) => id !== source.id)
    if (others.length === 0) {
      throw new UserError(`There is no asset to copy "${source.name}" to.`, 'Choose its twins.')
    }
    const twins = request.twins ?? source.twins ?? source.name
    const [model, limits] = [entryOf(workspace, source), limitsByName(workspace, source.id)]
    const plan = planEach(context, [source.id, ...others], (asset, before, note) => {
      if (asset.id === source.id) return { after: { ...before, twins } }
      if (asset.simulated !== source.simulated) {
        throw new UserError('A simulated asset is no twin of a real one.', 'Leave it out.')
      }
      const after = copied({ ...model, twins }, before)
      return {
        after,
        more: [copiedLimits(workspace, asset, limits, note), copiedBands(workspace, source, asset)],
      }
    })
    const isSourceChanged = plan.assets[0]?.asset === source.name
    return { ...plan, unchanged: plan.unchanged - Number(!isSourceChanged) }
  })
}

function copied(model: Entry, { name, area, tag, criticality, nameplate, machine }: Entry): Entry {
  const placed = new Set(model.machine.placements.map(({ sensor }) => keyOf(sensor)))
  const own = machine.placements
    .filter(({ sensor }) => !placed.has(keyOf(sensor)))
    .map((point) =>
      point.shaft === machine.shafts[0].name
        ? { ...point, shaft: model.machine.shafts[0].name }
        : point,
    )
  return {
    ...model,
    name,
    area,
    tag,
    criticality,
    nameplate: { ...model.nameplate, serial: nameplate.serial },
    machine: {
      ...model.machine,
      placements: [...model.machine.placements, ...own],
      tachometer: machine.tachometer,
    },
  }
}

function copiedLimits(
  workspace: Workspace,
  asset: Asset,
  wanted: NamedLimits[],
  note: (text: string) => void,
) {
  const placeOf = ({ sensor, indicator }: NamedLimits) => `${keyOf(sensor)} ${indicator}`
  const sensors = new Map(listSensors(workspace, asset.id).map((one) => [keyOf(one.name), one]))
  const fitting = wanted.filter((one) => {
    const sensor = sensors.get(keyOf(one.sensor))
    if (!sensor || fits(one, sensor)) return true
    note(
      `The limits of ${one.sensor} in ${one.unit} were not copied, since it measures something else there.`,
    )
    return false
  })
  const places = new Set(fitting.map(placeOf))
  const replaced = limitsByName(workspace, asset.id).filter((one) => places.has(placeOf(one)))
  return {
    changes: listChange('limits', replaced.map(limitsText), fitting.map(limitsText)),
    store: () => fitting.forEach((one) => storeLimitsByName(workspace, asset.id, one)),
  }
}

function copiedBands(workspace: Workspace, source: Asset, asset: Asset) {
  const wanted = listBands(workspace, source.id)
  const own = listBands(workspace, asset.id)
  const replaced = own.filter((band) => findBand(wanted, band))
  refuseTooMany([...wanted, ...own.filter((band) => !replaced.includes(band))])
  return {
    changes: listChange('bands', replaced.map(bandText), wanted.map(bandText)),
    store: () => copyBands(workspace, source.id, asset.id),
  }
}

const levelsText = (limits: Limits) => limits.map((limit) => limit ?? '–').join('/')

const bandText = (band: OwnBand) =>
  [
    band.sensor,
    band.name,
    bandRangeText(band),
    band.limits ? levelsText(band.limits) : 'in',
    BAND_QUANTITIES[band.quantity].unit,
  ]
    .filter(Boolean)
    .join(' ')

const limitsText = ({ sensor, indicator, limits, unit }: NamedLimits) =>
  `${sensor} ${indicatorFacts(indicator).title} ${levelsText(limits)} ${unit}`

function planEach({ workspace, progress }: TaskContext, assetIds: number[], revise: Reviser): Plan {
  const plan: Plan = { assets: [], unchanged: 0, rejected: [], notes: [], steps: [] }
  const notes = noteTaker()
  function take(asset: Asset): void {
    const before = entryOf(workspace, asset)
    const { after, more = [] } = revise(asset, before, (text) => notes.add(text, asset.name))
    const changes = [...changesBetween(before, after), ...more.flatMap((one) => one.changes)]
    if (changes.length === 0) return void plan.unchanged++
    checkSetUp(workspace, asset.id, after)
    plan.assets.push({ asset: asset.name, isNew: false, simulated: asset.simulated, changes })
    plan.steps.push(() => {
      storeEntry(workspace, asset.id, after)
      for (const one of more) one.store()
    })
  }
  for (const [at, id] of [...new Set(assetIds)].entries()) {
    progress({ stage: 'Checking the assets', share: at / assetIds.length })
    const asset = getAsset(workspace, id)
    onUserError(
      () => take(asset),
      ({ message }) => plan.rejected.push({ line: null, asset: asset.name, reason: message }),
    )
  }
  return { ...plan, notes: notes.all() }
}
