import { ensureAsset, type Asset } from '../../history/assets.ts'
import { intervalOf, storeInterval } from '../../history/plant-settings.ts'
import { readTachometer } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { templateOf } from '../../vocabulary.ts'
import { saveSetUp, setUpOf, type SetUp } from '../set-up/set-up.ts'
import { numbersText } from './cell-text.ts'
import { WRITTEN_COLUMNS, type WrittenColumn } from './columns.ts'
import { bearingCell, drivesCell, pointItems, tachometerCell } from './notation.ts'

/** All that the register holds of one asset. */
export interface Entry extends SetUp {
  /** Null where the plant's interval applies. */
  everyDays: number | null
  simulated: boolean
}

export const entryOf = (workspace: Workspace, { id, simulated }: Asset): Entry => ({
  ...setUpOf(workspace, id),
  everyDays: intervalOf(workspace, id),
  simulated,
})

/** Without an `assetId` it creates the asset. Gives its id. */
export function storeEntry(workspace: Workspace, assetId: number | undefined, entry: Entry) {
  const { everyDays, simulated, ...setUp } = entry
  const id = assetId ?? ensureAsset(workspace, setUp.name, simulated).id
  if (saveSetUp(workspace, id, setUp).reread) readTachometer(workspace, id)
  storeInterval(workspace, id, everyDays)
  return id
}

export function valuesOf(entry: Entry): Record<WrittenColumn, string | number | null> {
  const { nameplate, machine } = entry
  return {
    area: entry.area,
    asset: entry.name,
    tag: entry.tag,
    criticality: entry.criticality,
    rpm: entry.rpm,
    class: entry.machineClass,
    // Without its unit, a spreadsheet would take 1/2/3 for a date.
    'zone limits': entry.zoneLimits && `${numbersText(entry.zoneLimits)} mm/s`,
    template: templateOf(machine),
    twins: entry.twins,
    'interval (days)': entry.everyDays,
    make: nameplate.make,
    model: nameplate.model,
    serial: nameplate.serial,
    'power (kW)': nameplate.powerKw,
    volts: nameplate.volts,
    amps: nameplate.amps,
    bearing: machine.bearing && bearingCell(machine.bearing),
    drives: drivesCell(machine) || null,
    sensors: pointItems(machine).join('; ') || null,
    tachometer: machine.tachometer && tachometerCell(machine.tachometer),
    simulated: entry.simulated ? 'yes' : null,
  }
}

/** In the register's own spelling. Null is nothing stated. */
export interface FieldChange {
  field: string
  from: string | null
  to: string | null
}

/** Of a list, only the items that differ. */
export function listChange(field: string, before: string[], after: string[]): FieldChange[] {
  const only = (items: string[], others: string[]) =>
    items.filter((item) => !others.includes(item)).join('; ') || null
  const [from, to] = [only(before, after), only(after, before)]
  return from === null && to === null ? [] : [{ field, from, to }]
}

export function changesBetween(before: Entry, after: Entry): FieldChange[] {
  const [old, now] = [valuesOf(before), valuesOf(after)]
  return WRITTEN_COLUMNS.flatMap((field) => {
    if (old[field] === now[field]) return []
    if (field !== 'sensors') {
      return { field, from: old[field]?.toString() ?? null, to: now[field]?.toString() ?? null }
    }
    return listChange(field, pointItems(before.machine), pointItems(after.machine))
  })
}
