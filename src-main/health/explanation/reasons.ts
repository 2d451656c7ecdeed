import { figure, fileName, percent, shortMoment } from '../../reports/wording.ts'
import {
  findingTitle,
  indicatorFacts,
  indicatorUnit,
  LEVELS,
  riseText,
  TIME_DOUBTS,
  type VerdictSource,
} from '../../vocabulary.ts'
import { isMechanical, opinionOf, raisedOf, type AssetState, type Watched } from '../asset-state.ts'
import type { Questioned } from './cautions.ts'
import type { Sign } from '../grade.ts'
import { calmPicturesText, heatText } from '../pictures.ts'
import { failureOf } from '../sensor-problem.ts'

/** More sensors than this say nothing new, and the table has them all. */
const MOST_SENSORS = 3

export const UNCHECKED_REPAIR = 'The running machine has not been measured since the repair.'

/** The twins whose baseline stands in at these sensors. */
function twinsText(watched: Watched[]): string {
  const names = [...new Set(watched.flatMap(({ state }) => state.twins?.twins ?? []))]
  return `the baseline of its ${names.length > 1 ? `${names.length} twins` : `twin ${names[0]}`}`
}

/** What a sign rests on, in a few words. `at` is null for a label or a model. */
export function readingText(sign: Sign, at: Watched | null): string {
  const { source, indicator, value, baseline } = sign
  if (!at) return source === 'model' && value !== null ? `${percent(value)} confidence` : ''
  const { sensor, state } = at
  if (!indicator) {
    const [finding] = state.findings
    if (finding) return findingTitle({ ...finding, sensor: sensor.name })
    const rate = state.inspection?.result.impactRate
    return `Deep, regular impacts at ${sensor.name}${rate ? `, repeating at ${rate}` : ''}`
  }
  const heat = heatText(sign, sensor.name)
  if (heat) return heat
  const amount = `${figure(value!)} ${indicatorUnit(indicator, sensor.unit)}`.replace(
    ' unknown',
    '',
  )
  if (sign.zone) return `Zone ${sign.zone}: ${amount} at ${sensor.name}`
  const text = `${indicatorFacts(indicator).title} ${amount} at ${sensor.name}`
  if (baseline === null) return text
  if (source === 'twins') return `${text}, ${figure(value! / baseline, 2)} × ${twinsText([at])}`
  return indicator === 'temperature'
    ? `${text}, ${riseText(value! - baseline)} from its baseline`
    : `${text}, ${figure(value! / baseline, 2)} × its baseline`
}

const BY: Partial<Record<VerdictSource, string>> = {
  limit: ', by your limits',
  impacts: ', by the absolute limits',
}

/** The same as a sentence, with the level that it gives. */
export function signText(sign: Sign, at: Watched | null): string {
  const { name } = LEVELS[sign.level]
  if (sign.source === 'model') return `The model’s answer is ${name}.`
  if (sign.source === 'label') return `The measurement is labelled ${name}.`
  if (sign.source === 'finding') return `${readingText(sign, at)}: at least ${name}.`
  return `${readingText(sign, at)}: ${name}${BY[sign.source] ?? ''}.`
}

/** The grounds of a level, worst first. */
export function reasonsOf(asset: AssetState, watched: Watched[]): string[] {
  const raised = raisedOf(watched)
  const opinion = opinionOf(asset, watched)
  const { held } = asset.opinion
  const reasons = raised.slice(0, MOST_SENSORS).flatMap((one, place) => {
    const { signs, held, isQuieter } = one.state
    const told = signs
      .filter(({ level }) => level > 0)
      .sort((a, b) => b.level - a.level)
      // The other sensors mostly hear the worst one's trouble.
      .slice(0, place === 0 ? undefined : 1)
      .map((sign) =>
        signText({ ...sign, level: sign.level > held.level ? held.level : sign.level }, one),
      )
    const calm =
      one.sensor.kind === 'thermal'
        ? 'has looked cooler since, as a bad joint does under less load, or a picture of another machine would'
        : 'has been quieter since, as a worn bearing often is for a while'
    const quieter = `“${one.sensor.name}” ${calm}. Record the repair if there was one, or label a later measurement normal.`
    return isQuieter ? [...told, quieter] : told
  })
  if (raised.length > MOST_SENSORS)
    reasons.push(`${raised.length} sensors in all are above normal.`)
  if (opinion && (held.level > 0 || raised.length === 0)) {
    const isWorst = held.level >= (raised[0]?.state.held.level ?? 0)
    const when = asset.opinion.isEarlier ? ' That was of an earlier measurement.' : ''
    reasons[isWorst ? 'unshift' : 'push'](signText(opinion, null) + when)
  }
  if (reasons.length > 0) return reasons
  const calm = calmPicturesText(watched.map(({ state }) => state.inspection?.result))
  if (calm) return [calm]
  const borrowing = watched.filter(({ state }) => state.twins && !state.history.isEnough)
  if (borrowing.length > 0) {
    return [`Every indicator is within its limits, against ${twinsText(borrowing)}.`]
  }
  return watched.some(({ state }) => state.origin === 'picked')
    ? ['Every indicator is within its limits, against the picked baseline.']
    : [
        'Every indicator is within its limits. The baseline is the first readings, which are taken to be of a healthy machine.',
      ]
}

export function whyNoLevel(asset: AssetState, watched: Watched[]): string {
  if (asset.operation.unclear > 0) {
    return 'The machine is far louder than at first, and no speed, load or shaft line tells whether it was running then. If it stood still, label a later measurement normal. If it ran, pick those first measurements as the baseline.'
  }
  if (!asset.lastRunning && !watched.some(({ state }) => state.problem)) {
    return 'There is no measurement of the running machine.'
  }
  const mechanical = watched.filter(({ sensor }) => isMechanical(sensor))
  const judges = (mechanical.length > 0 ? mechanical : watched).map(({ state }) => state)
  if (judges.length === 0) return 'There is no vibration, sound or temperature to judge by.'
  if (judges.every((state) => failureOf(state) || !state.latest)) {
    return 'No sensor gives a reading that can be used. Check the sensors, and measure again.'
  }
  if (judges.some(({ origin }) => origin === 'label')) {
    return 'The first measurements are labelled as damaged, so staying like them is not normal. Pick a healthy baseline.'
  }
  const note = mechanical.length === 0 && judges.find((one) => one.inspection?.result.note)
  if (note) return note.inspection!.result.note!
  return 'No limit is exceeded, but the readings so far are only the baseline. Measure again on another day, to compare with it.'
}

export function questionedText({ file, time, doubt, grade }: Questioned, others = 0): string {
  const when = time === null ? '' : ` (${shortMoment(time)})`
  const name = `${file ? `“${fileName(file)}”` : 'A measurement'}${when}`
  const also = others > 0 ? `, like ${others} more` : ''
  return grade
    ? `${name} reads ${LEVELS[grade].name}, but ${TIME_DOUBTS[doubt]}, so it cannot be told whether it is the latest. Correct its time, or exclude it.`
    : `${name} ${TIME_DOUBTS[doubt]}${also}, so it plays no part. Check the clock or the date.`
}
