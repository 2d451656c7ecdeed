import { day, figure } from '../../reports/wording.ts'
import { findingTitle, LEVELS, riseText } from '../../vocabulary.ts'
import { isUnwell, type GradedHistory, type Opinion } from './grade.ts'
import { usableSensors } from '../sensors.ts'
import { placeOfWarming, type Evidence } from './sources.ts'

export function reasonFor({ source, level, of }: Opinion, evidence: Evidence): string {
  const { name } = LEVELS[level]
  if (source === 'zone') {
    const { zone, velocityMmPerS, sensor } = of.severity!
    return `ISO zone ${zone}, with ${velocityMmPerS.toFixed(2)} mm/s at ${sensor}, is ${name}.`
  }
  if (source === 'finding') {
    const title = findingTitle(evidence.findings.findings[0])
    return `${title} is a confident finding, which is at least ${name}.`
  }
  if (source === 'temperature') {
    const warming = evidence.temperature.opinion!
    const rise = riseText(warming.rise.riseK!)
    return `A temperature ${rise} from the baseline, ${placeOfWarming(warming)}, is ${name}.`
  }
  if (source === 'model') return `The model’s answer is ${name}.`
  if (source === 'import') return `The imported label is ${name}.`
  if (source === 'engineer') return `The engineer’s label is ${name}.`
  if (source === 'plain') return `Plain clustering gives ${name}.`
  return `At ${figure(of.rise!)} × ${baselineOf(evidence.history)}, the level is ${name}.`
}

function baselineOf({ clustering, lives }: GradedHistory): string {
  if (clustering?.baseline?.picked) return 'the picked baseline'
  const { repair } = lives.at(-1)!
  return repair
    ? `the first measurements after the repair of ${day(repair.time)}`
    : 'the first measurements, which are taken to be of a healthy, running machine'
}

export function whyNoLevel({ history, running, temperature }: Evidence): string {
  const [latest, { repair }] = [running.at(-1), history.lives.at(-1)!]
  if (history.sensors.length === 0 && temperature.notes.length > 0) return temperature.notes[0]
  if (!latest && repair) {
    return `The running machine has not been measured since the repair of ${day(repair.time)}. Measure it, to see that the repair worked.`
  }
  if (!latest && history.sensors.length === 0 && history.measurements.length > 0) {
    return 'There is no vibration, sound or frame with temperatures to judge by.'
  }
  if (!latest) return 'There is no measurement of the running machine.'
  if (usableSensors(latest, history).length === 0) {
    return 'No sensor of the latest measurement can be used. Check the sensors, and measure again.'
  }
  return latest.grade
    ? 'All the measurements so far are the baseline. Measure again later, to compare with it.'
    : 'The latest measurement has no level. Label the measurements, or assess them with a model.'
}

/** The most specific thing that is known to be wrong. `held` are the opinions above normal. */
export function causeOf(held: Opinion[], condition: string | null, evidence: Evidence) {
  const { findings, temperature } = evidence
  const warming = temperature.opinion
  const isHottest =
    warming && warming.level > 0 && held.every(({ level }) => level <= warming.level)
  const causes = [
    findings.findings.length > 0
      ? findingTitle(findings.findings[0])
      : isUnwell(condition) && condition,
    isHottest && `Running hot ${placeOfWarming(warming)}`,
  ].filter((cause) => typeof cause === 'string')
  if (causes.length > 0) return causes.join('. ')
  const isRaised = held.some(({ source }) => source === 'rise' || source === 'zone')
  const signal = evidence.history.sensors.some(({ kind }) => kind === 'vibration')
    ? 'vibration'
    : 'noise'
  if (isRaised) return `Raised ${signal}, cause not identified`
  return held.length > 0 ? 'Cause not identified' : null
}
