import { LEVELS, VERDICT_SOURCES, type Level, type VerdictSource } from '../../vocabulary.ts'
import { opinionOf, raisedOf, type AssetState, type Watched } from '../asset-state.ts'
import { isAbsolute, isRise, isWorse, type Sign } from '../grade.ts'
import type { Premises } from '../reading.ts'
import { capped } from '../sensor-state.ts'
import { readingText } from './reasons.ts'

/** What one source says by itself, at the sensor where it is worst. */
export interface SourceReading {
  source: VerdictSource
  /** Null where it has nothing to say, and `text` tells why. */
  level: Level | null
  /** A multiple of the baseline for the rise and the twins, mm/s for the zone, and kelvin for a temperature. */
  value: number | null
  text: string
}

export function sourcesOf(
  asset: AssetState,
  watched: Watched[],
  { zoneLimits }: Premises,
  hasModel: boolean,
): SourceReading[] {
  const worst = new Map<VerdictSource, { sign: Sign; at: Watched | null }>()
  const opinion = opinionOf(asset, watched)
  if (opinion) worst.set(opinion.source, { sign: opinion, at: null })
  // Of equal signs, the one at the worst sensor is named.
  for (const at of new Set([...raisedOf(watched), ...watched])) {
    const { signs, history, held, latest } = at.state
    const heldSigns = signs
      .filter(({ source, level }) => source !== 'rise' || level > 0 || history.isEnough)
      .map((sign) => (isAbsolute(sign) ? sign : capped(sign, held.level)))
    const aboveLabel = opinion?.source === 'label' ? (latest?.aboveLabel ?? []) : []
    for (const sign of [...heldSigns, ...aboveLabel]) {
      const known = worst.get(sign.source)
      if (!known || isWorse(sign, known.sign)) worst.set(sign.source, { sign, at })
    }
  }
  /** The sources that are listed even with nothing to say. */
  const silences: Partial<Record<VerdictSource, string>> = {
    model: hasModel ? 'It holds back on this measurement' : 'No answer from a model',
    rise: watched.some(({ state }) => state.signs.some(isRiseInHeat))
      ? 'None in vibration or sound to judge. A rise in heat counts under Temperature'
      : 'No baseline yet to compare with',
    zone: watched.some(({ sensor }) => sensor.limits.velocity)
      ? 'Your own limits hold in its place'
      : zoneLimits
        ? 'No velocity to judge'
        : 'No machine class is set',
    finding: watched.some(({ state }) => state.dismissed.length > 0)
      ? 'Nothing but what you have labelled normal'
      : 'Nothing confident',
    temperature: 'No temperature to judge',
  }
  return (Object.keys(VERDICT_SOURCES) as VerdictSource[]).flatMap((source): SourceReading[] => {
    const { sign, at } = worst.get(source) ?? {}
    if (sign && (source !== 'finding' || sign.level > 0)) {
      return [{ source, level: sign.level, value: valueOf(sign), text: readingText(sign, at!) }]
    }
    return silences[source] ? [{ source, level: null, value: null, text: silences[source] }] : []
  })
}

const isRiseInHeat = (sign: Sign) =>
  sign.indicator === 'warming' || (sign.indicator === 'temperature' && isRise(sign))

function valueOf({ source, value, baseline }: Sign): number | null {
  if (source === 'rise' || source === 'twins') return value! / baseline!
  return source === 'model' ? null : value && value - (baseline ?? 0)
}

/** Sensors and limits each see their own faults, so only a label or a model can disagree with them. */
export function disagreementOf(sources: SourceReading[]): string | null {
  const given = sources.filter(({ level }) => level !== null)
  const isOpinion = ({ source }: SourceReading) => source === 'label' || source === 'model'
  const [opinion] = given.filter(isOpinion)
  const [measured] = given.filter((one) => !isOpinion(one)).sort((a, b) => b.level! - a.level!)
  if (!opinion || !measured || opinion.level === measured.level) return null
  const told = [opinion, measured]
    .sort((a, b) => b.level! - a.level!)
    .map(({ source, level }) => `${VERDICT_SOURCES[source]}: ${LEVELS[level!].name}`)
  return `The sources disagree. ${told.join('; ')}.`
}
