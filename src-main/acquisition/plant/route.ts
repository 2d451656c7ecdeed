import { largest } from '../../signal/statistics.ts'
import { DAY_MS, MACHINE_CLASSES, UNITS, type Capture } from '../../vocabulary.ts'
import { scatter } from '../gearbox/chance.ts'
import { damageBlows } from '../gearbox/impacts.ts'
import type { Dice } from '../scenes/dice.ts'
import { drawDefect, sizeAt, type Defect, type RouteFault } from './defect.ts'
import { diceFor, drawDesign, type Design, type KindName, type Point } from './design.ts'
import { drawDuty, everyDuty, wander, type Duty } from './duty.ts'
import { healthyAcceleration, healthyVelocity, rmsOf, type Line } from './healthy.ts'
import { synthesize, type Ringing, type Sampling } from './synthesis.ts'

export const ROUTE_VISITS = 12
export const ROUND_DAYS = 30
export const LATEST_START_DAYS = 3
const ONSET_VISIT = 6

const MINUTE_MS = 60_000
const POINT_MINUTES = 2
const MACHINE_MINUTES = 30
const MACHINES_A_DAY = 16
const FIRST_MORNING = Date.UTC(2024, 0, 8, 8)

/** Log-normal spreads: of a whole reading, further above 1 kHz, and of each line by itself. */
const MOUNTING_SCATTER = 0.15
const HIGH_FREQUENCY_SCATTER = 0.12
const LINE_SCATTER = 0.05

/**
 * In shares of the limit between zones B and C: a healthy machine's worst point at its worst duty,
 * and the most that mounting may make of a healthy reading.
 */
const HEALTHY_VELOCITY = [0.3, 0.7] as const
const HEALTHY_CEILING = 0.9

/** Damage also rumbles between its blows, at this share of their height. */
const RUMBLE_SHARE = 0.06

const STREAMS = { design: 0, defect: 1, calendar: 2, duty: 3, reading: 4 }

export interface RouteMachine extends Design {
  name: string
  seed: number
  /** Its place on the route, from 0. */
  index: number
  /** Turns `healthyVelocity` into mm/s. */
  velocityScale: number
  /** The truth; null on a healthy machine. */
  defect: Defect | null
}

export interface MachineOptions {
  seed: number
  index: number
  /** Otherwise it is drawn. */
  kind?: KindName
  fault?: RouteFault | null
  /** The visit, from 0, at which the fault starts to grow. */
  onset?: number
}

/** A fault changes nothing else: until its onset the machine reads as it does without one. */
export function simulateMachine({
  seed,
  index,
  kind,
  fault = null,
  onset = ONSET_VISIT,
}: MachineOptions): RouteMachine {
  const dice = diceFor(seed, STREAMS.design, index)
  const design = drawDesign(dice, kind)
  const velocities = everyDuty(design).flatMap((duty) =>
    design.points.map((point) => healthyVelocity(design, point, duty)),
  )
  const worst = largest(velocities.map(({ lines, flow }) => rmsOf(lines, flow)))
  return {
    ...design,
    name: `${design.kind} ${index + 1}`,
    seed,
    index,
    velocityScale: (dice.between(...HEALTHY_VELOCITY) * zoneCFrom(design)) / worst,
    defect: fault && drawDefect(design, fault, onset, diceFor(seed, STREAMS.defect, index)),
  }
}

export interface VisitOptions extends Partial<Sampling> {
  /** When the route was first walked. */
  startTime?: number
}

/** One capture for each point, in the order taken. `visit` counts from 0; the load is in % of rated. */
export function simulateVisit(
  machine: RouteMachine,
  visit: number,
  { rateHz = 12_800, seconds = 1, startTime = FIRST_MORNING }: VisitOptions = {},
): Capture[] {
  const { seed, index, points, defect } = machine
  const arrival = startTime + arrivalAfter(machine, visit)
  const setting = drawDuty(machine, diceFor(seed, STREAMS.duty, index, visit))
  const size = defect ? sizeAt(defect, visit) : 0
  return points.map((point, at) => {
    const dice = diceFor(seed, STREAMS.reading, index, visit, at)
    const duty = wander(machine, setting, dice)
    const samples = record(machine, point, { duty, size }, { rateHz, seconds }, dice)
    return {
      time: arrival + at * POINT_MINUTES * MINUTE_MS,
      rpm: Math.round(60 * duty.shaftHz),
      load: Math.round(100 * duty.load),
      waveforms: [{ sensor: point.sensor, kind: 'vibration', unit: 'g', rateHz, samples }],
      frames: [],
    }
  })
}

/** Each round starts up to three days late, and takes as many days as its machines need. */
function arrivalAfter({ seed, index }: RouteMachine, visit: number): number {
  const lateDays = diceFor(seed, STREAMS.calendar, visit).below(LATEST_START_DAYS + 1)
  const days = ROUND_DAYS * visit + lateDays + Math.floor(index / MACHINES_A_DAY)
  return days * DAY_MS + (index % MACHINES_A_DAY) * MACHINE_MINUTES * MINUTE_MS
}

function record(
  machine: RouteMachine,
  point: Point,
  { duty, size }: { duty: Duty; size: number },
  sampling: Sampling,
  dice: Dice,
): Float32Array {
  const defect = size > 0 ? machine.defect : null
  const vary = (lines: Line[], gain: number) =>
    lines.map(({ hz, level }) => ({ hz, level: gain * level * scatter(dice, LINE_SCATTER) }))

  const velocity = healthyVelocity(machine, point, duty)
  const healthyLines = vary(velocity.lines, machine.velocityScale)
  const flow = velocity.flow * machine.velocityScale
  const mostGain = (HEALTHY_CEILING * zoneCFrom(machine)) / rmsOf(healthyLines, flow)
  const gain = Math.min(mostGain, scatter(dice, MOUNTING_SCATTER))
  const highGain = gain * scatter(dice, HIGH_FREQUENCY_SCATTER)
  const acceleration = healthyAcceleration(machine, point, duty)
  const highLines = vary(acceleration.lines, highGain)

  const faultLines = vary(defect?.lines(point, duty, size) ?? [], 1)
  const lowLines = merged([...healthyLines, ...faultLines]).map(({ hz, level }) => ({
    hz,
    level: gain * level * gPerMmPerS(hz),
  }))
  const frame: Ringing = {
    modes: point.frame.map((mode) => ({ ...mode, share: mode.share * gPerMmPerS(mode.hz) ** 2 })),
    rms: gain * flow,
  }
  const blows = defect?.blows
  const heightG = blows ? highGain * blows.heightG(point, duty, size) : 0
  const housing: Ringing = {
    modes: point.housing,
    rms: Math.hypot(highGain * acceleration.noise, RUMBLE_SHARE * heightG),
    blows(length) {
      if (!blows) return []
      const { rateHz } = sampling
      const shaft = { hz: duty.shaftHz, turns: dice.between(0, 100) }
      const pulse = heightG * Math.sqrt(rateHz / 1000)
      return damageBlows(blows.striking, shaft, { length, rateHz }, dice).map(
        ({ at, strength }) => ({ at, strength: pulse * strength }),
      )
    },
  }
  return synthesize([...lowLines, ...highLines], [frame, housing], sampling, dice)
}

/** Lines at one frequency add in power, since a fault's phase beside the machine's own is unknown. */
function merged(lines: Line[]): Line[] {
  return [...Map.groupBy(lines, ({ hz }) => hz)].map(([hz, same]) => ({ hz, level: rmsOf(same) }))
}

const gPerMmPerS = (hz: number) => (2 * Math.PI * hz * UNITS['mm/s'].toSi) / UNITS.g.toSi

const zoneCFrom = ({ machineClass }: Design) => MACHINE_CLASSES[machineClass].limits[1]
