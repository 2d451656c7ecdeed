import { isDeepStrictEqual } from 'node:util'
import {
  ensureAsset,
  findAsset,
  findTagged,
  getAsset,
  listSensors,
  updateAsset,
  type AssetDetails,
  type AssetSettings,
  type Identification,
} from '../../history/assets.ts'
import { followSetUpSpeed } from '../../history/corrections/correct.ts'
import { getMachine, saveMachine } from '../../history/machine.ts'
import { getMeasurement } from '../../history/measurements.ts'
import { getNameplate, saveNameplate } from '../../history/nameplates.ts'
import { renameOnRoutes } from '../../history/routes/routes.ts'
import { forgetTachometer, readTachometer, replaceSpeed } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import {
  isSameName,
  MACHINE_CLASSES,
  placementOf,
  shaftRatiosOf,
  type Machine,
  type Nameplate,
} from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { checkMachine } from './machine-checks.ts'

/** All that a user states about an asset. */
export interface SetUp extends AssetDetails, Identification, Omit<AssetSettings, 'faultOrders'> {
  nameplate: Nameplate
  machine: Machine
}

type Optional = keyof Identification | 'nameplate'

/** What it leaves out stays as it is. */
export type StatedSetUp = Omit<SetUp, Optional> & Partial<Pick<SetUp, Optional>>

export function setUpOf(workspace: Workspace, assetId: number): SetUp {
  const { name, area, tag, criticality, twins, rpm, machineClass, zoneLimits } = getAsset(
    workspace,
    assetId,
  )
  const [nameplate, machine] = [getNameplate(workspace, assetId), getMachine(workspace, assetId)]
  return { name, area, tag, criticality, twins, nameplate, rpm, machineClass, zoneLimits, machine }
}

/** Without an `assetId` it creates the asset. `reread` says that stored speeds await the tachometer. */
export function saveSetUp(workspace: Workspace, assetId: number | undefined, setUp: StatedSetUp) {
  const { machine, nameplate, ...details } = setUp
  const zoneLimits = editedLimits(setUp)
  return workspace.transaction(() => {
    checkSetUp(workspace, assetId, setUp)
    const id = assetId ?? ensureAsset(workspace, setUp.name, false).id
    const changed = !isDeepStrictEqual(speedSource(getMachine(workspace, id)), speedSource(machine))
    if (changed) forgetTachometer(workspace, id)
    const { rpm } = getAsset(workspace, id)
    if (rpm !== null && rpm !== setUp.rpm) followSetUpSpeed(workspace, id, rpm, setUp.rpm)
    updateAsset(workspace, id, { ...details, zoneLimits })
    followRenamedPoints(workspace, id, machine)
    saveMachine(workspace, id, machine)
    if (nameplate) saveNameplate(workspace, id, nameplate)
    return { assetId: id, reread: changed && machine.tachometer !== null }
  })
}

/** A point that has never been read is only a name, which its routes must follow. */
function followRenamedPoints(workspace: Workspace, assetId: number, machine: Machine): void {
  const [before, after] = [getMachine(workspace, assetId), machine].map(({ placements }) =>
    placements.map(({ sensor }) => sensor),
  )
  const without = (names: string[], others: string[]) =>
    names.filter((name) => !others.some((other) => isSameName(name, other)))
  const [gone, added] = [without(before, after), without(after, before)]
  const read = listSensors(workspace, assetId).map(({ name }) => name)
  for (const from of without(gone, read)) {
    // Where points were also added or removed, only its place in the list can tell.
    const to =
      gone.length === added.length ? added[gone.indexOf(from)] : after[before.indexOf(from)]
    if (added.includes(to)) renameOnRoutes(workspace, assetId, from, to)
  }
}

/** Refuses what the asset, or without an `assetId` a new one, cannot be given. It writes nothing. */
export function checkSetUp(workspace: Workspace, assetId: number | undefined, setUp: StatedSetUp) {
  checkMachine(setUp.machine)
  const namesake = findAsset(workspace, setUp.name)
  if (namesake && namesake.id !== assetId) {
    throw new UserError(`There is already an asset named "${namesake.name}".`, 'Use another name.')
  }
  if (setUp.tag) checkTag(workspace, assetId, setUp.tag)
  if (assetId) checkSensors(workspace, assetId, setUp.machine)
}

/** Readings and work orders are matched by the tag, so it names one asset. */
function checkTag(workspace: Workspace, assetId: number | undefined, tag: string): void {
  const holders = findTagged(workspace, tag)
  if (holders.length === 0 || holders.some(({ id }) => id === assetId)) return
  throw new UserError(
    `The tag "${tag}" belongs to "${holders[0].name}".`,
    'Give each asset its own tag.',
  )
}

/** Null where they are the class's own. */
export function editedLimits({
  machineClass,
  zoneLimits,
}: Pick<SetUp, 'machineClass' | 'zoneLimits'>) {
  if (!zoneLimits) return null
  if (!machineClass) {
    throw new UserError('Zone limits belong to an ISO class.', 'Choose the nearest class first.')
  }
  if (!(zoneLimits[0] < zoneLimits[1] && zoneLimits[1] < zoneLimits[2])) {
    throw new UserError(
      `The zone limits ${zoneLimits.join(', ')} do not ascend.`,
      'Give A/B, B/C and C/D in that order.',
    )
  }
  return isDeepStrictEqual(zoneLimits, MACHINE_CLASSES[machineClass].limits) ? null : zoneLimits
}

/** Until the first measurement nobody knows the sensors, so any name is taken. */
function checkSensors(workspace: Workspace, assetId: number, { tachometer }: Machine): void {
  const sensors = listSensors(workspace, assetId)
  if (!tachometer || sensors.length === 0) return
  const named = sensors.find(({ name }) => name.toLowerCase() === tachometer.sensor.toLowerCase())
  if (named?.kind !== 'speed') {
    throw new UserError(
      `The asset has no speed sensor named "${tachometer.sensor}".`,
      'Import the tachometer’s channel with the kind "speed" first.',
    )
  }
  if ((named.unit === 'rpm') === (tachometer.pulsesPerTurn === null)) return
  throw named.unit === 'rpm'
    ? new UserError(`"${named.name}" holds rpm values, not pulses.`, 'State no pulses a turn.')
    : new UserError(
        `"${named.name}" holds no rpm values.`,
        'State how many pulses it gives a turn.',
      )
}

function speedSource(machine: Machine) {
  const { tachometer, shafts } = machine
  if (!tachometer) return null
  return {
    ...tachometer,
    ratio: shaftRatiosOf(shafts).get(placementOf(machine, tachometer.sensor).shaft),
  }
}

export function readSpeeds({ workspace, progress }: TaskContext, { assetId }: { assetId: number }) {
  readTachometer(workspace, assetId, (share) =>
    progress({ stage: 'Reading the tachometer', share }),
  )
  return null
}

/** The engineer's speed for one measurement, which outranks any other. Null takes it back. */
export function setSpeed(workspace: Workspace, measurementId: number, rpm: number | null): null {
  const { assetId } = getMeasurement(workspace, measurementId)
  workspace.transaction(() =>
    replaceSpeed(workspace, measurementId, rpm, rpm === null ? null : 'engineer'),
  )
  readTachometer(workspace, assetId)
  return null
}
