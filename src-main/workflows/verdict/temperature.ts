import { radiometricFrames } from '../../history/radiometric-frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Level } from '../../vocabulary.ts'
import type { Graded, Opinion } from './grade.ts'
import { examineFrame, type TemperatureRise } from '../thermal/rise.ts'
import { sceneLoader } from '../thermal/scenes.ts'
import { firstHolding } from './onset.ts'
import { lastFew, prevailing, worstOf } from './rule.ts'

export interface Warming extends Opinion {
  rise: TemperatureRise
}

/** The step back through frames that cannot be judged grows by this much, as there may be days'. */
const STRIDE = 1.3

/** The worst camera's rise, in two of its last three frames that can be judged. */
export function weighTemperature(workspace: Workspace, assetId: number, measurements: Graded[]) {
  const load = sceneLoader(workspace)
  const cameras = radiometricFrames(workspace, assetId).flatMap((frameIds) => {
    const pictured = measurements.filter(({ id, stopped }) => frameIds.has(id) && !stopped)
    const riseOf = ({ id }: Graded) => examineFrame(workspace, load, frameIds.get(id)!).rise
    return pictured.length > 0 ? weighCamera(pictured, riseOf) : []
  })
  const opinion = worstOf(cameras.flatMap((camera) => camera.opinion ?? []))
  return {
    opinion,
    /** Why the latest frames cannot be judged. */
    notes: cameras.flatMap(({ note }) => note ?? []),
    hasFrames: cameras.length > 0,
    onset: (level: Level) => cameras.find((camera) => camera.opinion === opinion)!.onset(level),
  }
}

export type Temperature = ReturnType<typeof weighTemperature>

function weighCamera(pictured: Graded[], riseOf: (one: Graded) => TemperatureRise | null) {
  const rises = new Map<Graded, TemperatureRise | null>()
  function opinionOf(of: Graded): Warming | null {
    if (!rises.has(of)) rises.set(of, riseOf(of))
    const rise = rises.get(of)
    if (!rise || rise.level === null) return null
    return { level: rise.level, source: 'temperature', confidence: null, of, rise }
  }

  // A camera that was knocked aside cannot take back what it saw.
  let back = 1
  while (back <= pictured.length && !opinionOf(pictured.at(-back)!)) back = Math.ceil(back * STRIDE)
  const judged = pictured.slice(0, Math.max(0, pictured.length - back + 1))
  const opinion = prevailing(lastFew(judged).map(opinionOf))
  return {
    opinion: back > 1 && opinion?.level === 0 ? null : opinion,
    note: rises.get(pictured.at(-1)!)?.note,
    onset: (level: Level) => firstHolding(judged, (one) => (opinionOf(one)?.level ?? 0) >= level),
  }
}
