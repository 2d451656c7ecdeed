import { DAY_MS, type Shaft } from '../../vocabulary.ts'
import { scatter } from '../gearbox/chance.ts'
import { diceFor } from './design.ts'
import type { Listed } from './roster.ts'
import type { Simulation } from './year.ts'

const HOUR_MS = 3_600_000

/** A machine whose fixed sensors send an overall value each hour. */
export interface LoggedMachine extends Listed {
  /** What the motor turns, and how. */
  driven: Shaft
  rpm: number
  days: number
  /** Each sensor's healthy velocity at rated load, in mm/s. */
  velocities: Record<string, number>
  /** The probe on its hottest bearing, and how far that runs above the air at rated load. */
  probe: { sensor: string; beside: string; riseK: number }
  /** Over the log's last `days`, this sensor's velocity grows to `times` as much. */
  wear?: { sensor: string; days: number; times: number }
}

export const LOGGED_MACHINES: LoggedMachine[] = [
  {
    name: 'Induced draught fan',
    tag: 'K-120',
    area: 'Boiler house',
    criticality: 'high',
    driven: { name: 'fan', drive: { from: 'input', by: 'belt', driver: 200, driven: 280 } },
    rpm: 1480,
    days: 90,
    velocities: { M2H: 1.3, F1H: 1.6, F2H: 1.5 },
    probe: { sensor: 'F1T', beside: 'F1H', riseK: 24 },
    wear: { sensor: 'F2H', days: 30, times: 2.2 },
  },
  {
    name: 'Conveyor drive',
    tag: 'G-313',
    area: 'Mill / Line 1',
    criticality: 'medium',
    driven: { name: 'output', drive: { from: 'input', by: 'gear', driver: 19, driven: 87 } },
    rpm: 1470,
    days: 60,
    velocities: { M2H: 1.1, G1H: 1.7, G2H: 1.2 },
    probe: { sensor: 'G1T', beside: 'G1H', riseK: 31 },
  },
]

/** The hourly rows up to `now`. The load, in % of rated, and the air follow the time of day. */
export function simulateLog(machine: LoggedMachine, { seed, now }: Simulation) {
  const { days, velocities, probe, wear } = machine
  const dice = diceFor(seed, days, machine.rpm)
  const end = HOUR_MS * Math.floor(now / HOUR_MS)
  const count = 24 * days
  const times = Float64Array.from({ length: count }, (_, at) => end - (count - 1 - at) * HOUR_MS)
  const daily = times.map((time) => Math.sin((2 * Math.PI * (time - end)) / DAY_MS))
  const load = daily.map((swing) => Math.round(80 + 12 * swing + 2 * dice.normal()))

  function growth(sensor: string, time: number): number {
    if (wear?.sensor !== sensor) return 1
    const share = Math.max(0, 1 - (end - time) / (wear.days * DAY_MS))
    return 1 + (wear.times - 1) * share ** 2
  }

  const vibration = Object.entries(velocities).map(([sensor, usual]) => ({
    sensor,
    kind: 'vibration' as const,
    unit: 'mm/s' as const,
    values: times.map(
      (time, at) => usual * (0.6 + 0.004 * load[at]) * growth(sensor, time) * scatter(dice, 0.05),
    ),
  }))
  const temperature = {
    sensor: probe.sensor,
    kind: 'temperature' as const,
    unit: '°C' as const,
    values: daily.map(
      (swing, at) => 22 + 2 * swing + probe.riseK * (0.6 + 0.004 * load[at]) + 0.3 * dice.normal(),
    ),
  }
  return { times, load, columns: [...vibration, temperature] }
}
