import type { LineSpectrum } from '../../signal/lines.ts'
import type { FaultOrders } from '../../vocabulary.ts'
import { sum } from '../../signal/statistics.ts'
import type { Spectra } from './spectra.ts'

/** A motor's speed lies this near its nameplate's, whatever the load. */
const SPEED_REACH = 0.035

/** Higher harmonics have so many neighbours within reach that one of them always fits. */
const HARMONICS = [1, 2, 3, 4, 5]

const SURE_LINE = 10
/** A lone line must stand this high to move the speed. */
const LONE_LINE = 25

/** A Hann window's side lobes stay under this share of their line. */
const SIDE_LOBE = 0.03

export const MAINS_HZ = [50, 60]

interface Clue {
  harmonic: number
  shaftHz: number
  /** How far off `shaftHz` may be. */
  errorHz: number
  prominence: number
}

/** The shaft's frequency from its harmonics, or null where they do not show near `statedHz`. */
export function refineSpeed(
  { direct, bands }: Spectra,
  statedHz: number,
  orders: FaultOrders | null,
): number | null {
  const harmonics = HARMONICS.filter((harmonic) => !nearFaultLine(harmonic, orders))
  const cluesOf = (spectrum: LineSpectrum) =>
    harmonics.flatMap((harmonic) => cluesIn(spectrum, harmonic, statedHz))
  // The shaft's own tones come first: an envelope may hold a slower gear's knocks at a like rate.
  const tones = cluesOf(direct)
  const series = groupsIn(tones).filter((group) => group.length > 1)
  const groups =
    series.length > 0
      ? series
      : groupsIn([...tones, ...bands.flatMap(({ spectrum }) => cluesOf(spectrum))])
  if (groups.length === 0) return null

  const best = groups.reduce((one, other) => (supportOf(other) > supportOf(one) ? other : one))
  const weights = best.map(({ errorHz }) => errorHz ** -2)
  return sum(best.map(({ shaftHz }, index) => shaftHz * weights[index])) / sum(weights)
}

/** Beside a strong hum, what passes for the shaft's line may be a ripple on the hum's flank. */
export function isSideLobe({ lineAt, resolutionHz }: LineSpectrum, hz: number): boolean {
  return (
    lineAt(hz).amplitude < SIDE_LOBE * lineAt(hz, 4 * resolutionHz).amplitude &&
    lineAt(hz).prominence >= SURE_LINE
  )
}

/** A fault's own line must not pull the speed to where that line looks like a shaft harmonic. */
function nearFaultLine(harmonic: number, orders: FaultOrders | null): boolean {
  if (!orders || harmonic === 1) return false
  return [orders.bpfo, orders.bpfi, orders.bsf, 2 * orders.bsf].some(
    (order) => Math.abs(order / harmonic - 1) < SPEED_REACH,
  )
}

function cluesIn(spectrum: LineSpectrum, harmonic: number, statedHz: number): Clue[] {
  const { resolutionHz } = spectrum
  const expectedHz = harmonic * statedHz
  const at = (hz: number, other: number) => Math.abs(hz - other) < 0.1 * resolutionHz + 0.0005 * hz
  const isHum = (hz: number) =>
    !at(hz, expectedHz) && MAINS_HZ.some((mains) => at(hz, mains) || at(hz, 2 * mains))
  return spectrum
    .peaks(expectedHz * (1 - SPEED_REACH), expectedHz * (1 + SPEED_REACH), SURE_LINE)
    .filter(({ hz }) => !isHum(hz) && Math.abs(hz / expectedHz - 1) <= SPEED_REACH)
    .map(({ hz, prominence }) => ({
      harmonic,
      shaftHz: hz / harmonic,
      errorHz: (resolutionHz * (0.03 + 1 / Math.sqrt(prominence))) / harmonic,
      prominence,
    }))
}

const groupsIn = (clues: Clue[]) =>
  clues
    .filter(({ harmonic }) => harmonic <= 2)
    .map((seed) => agreeingWith(seed, clues))
    .filter((group) => group.length > 1 || group[0].prominence >= LONE_LINE)

/** The clearest clue of each harmonic among those that fit `seed`. */
function agreeingWith(seed: Clue, clues: Clue[]): Clue[] {
  const agreeing = clues
    .filter((clue) => Math.abs(clue.shaftHz - seed.shaftHz) <= clue.errorHz + seed.errorHz)
    .sort((one, other) => other.prominence - one.prominence)
  return HARMONICS.flatMap((order) => agreeing.find(({ harmonic }) => harmonic === order) ?? [])
}

const supportOf = (group: Clue[]) =>
  sum(group.map(({ prominence, harmonic }) => Math.log(prominence) / Math.sqrt(harmonic)))
