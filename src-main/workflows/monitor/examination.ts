import { levelOf } from '../../learning/clustering/clustering.ts'
import { CONFIDENT_FINDING, ZONE_LEVELS, type Examination, type Level } from '../../vocabulary.ts'
import { worstOf } from '../verdict/rule.ts'
import type { Evidence } from './evidence.ts'

interface Opinion {
  level: Level
  basis: Examination['basis']
}

const worstGiven = (opinions: (Opinion | false | null)[]) =>
  worstOf(opinions.filter((one) => !!one))

/**
 * The level by the model, the baseline and the findings; zones and heat have alarms of their own.
 * `ease` lowers the baseline's boundaries.
 */
export function gradeOf({ answers, rise, findings }: Evidence, ease = 1): Opinion | null {
  const answer = answers.level?.unfamiliar
    ? null
    : ((answers.level?.answer ?? null) as Level | null)
  const risen = rise && levelOf(rise.ratio / ease, rise.boundaries)
  return worstGiven([
    answer !== null && { level: answer, basis: 'model' },
    risen !== null && (risen > 0 || !rise!.fromDamaged) && { level: risen, basis: 'baseline' },
    findings.some(({ confidence }) => confidence >= CONFIDENT_FINDING) && {
      level: 1,
      basis: 'finding',
    },
  ])
}

/** It reads normal, but could not have shown the damage that the alarm was raised for. */
const isFalseCalm = (evidence: Evidence) =>
  evidence.alarmed && (evidence.partial || evidence.idling) && gradeOf(evidence)?.level === 0

export function examinationOf(evidence: Evidence): Examination {
  const { measurement, stopped, answers, rise, severity, warming, findings } = evidence
  const zoneLevel = severity ? ZONE_LEVELS[severity.zone] : 0
  // A low velocity or a cool housing says nothing of bearing damage, so neither clears a machine.
  const worst = worstGiven([
    !stopped && !isFalseCalm(evidence) && gradeOf(evidence),
    zoneLevel > 0 && { level: zoneLevel, basis: 'zone' },
    warming?.level ? { level: warming.level, basis: 'temperature' } : null,
  ])
  const condition = answers.condition?.unfamiliar ? undefined : answers.condition
  const used = [worst?.basis === 'model' ? answers.level : undefined, condition]
  const confidences = used.flatMap((answer) => answer?.confidence ?? [])
  return {
    measurementId: measurement.id,
    time: measurement.time ?? Date.now(),
    stopped,
    level: worst?.level ?? null,
    basis: worst?.basis ?? null,
    condition: (condition?.answer ?? null) as string | null,
    confidence: confidences.length > 0 ? Math.min(...confidences) : null,
    zone: severity?.zone ?? null,
    velocityMmPerS: severity?.velocityMmPerS ?? null,
    change: rise?.ratio ?? null,
    temperatureRiseK: (warming?.level ?? null) === null ? null : warming!.riseK,
    findings,
    faultySensors: evidence.sensors.flatMap(({ sensor, problem }) =>
      problem && !stopped ? { sensor, problem } : [],
    ),
    notes: stopped ? evidence.troubles : notesOn(evidence, worst),
  }
}

function notesOn(evidence: Evidence, worst: Opinion | null): string[] {
  const { answers, rise, vouched, warming, troubles, measurement, idling } = evidence
  const usable = measurement.waveforms.some(({ flaw }) => !flaw)
  const notes = [
    ...troubles,
    ...Object.values(answers).flatMap((answer) => answer.notes),
    !worst && !rise && usable && 'The first measurements form the baseline. A level follows them.',
    worst?.basis === 'baseline' &&
      !vouched &&
      'Compared with the first measurements. If the machine was not healthy then, pick a baseline in the Label view.',
    rise?.fromDamaged &&
      'The first measurements are labelled as damaged, so the rise over them understates the level. Pick a healthy baseline in the Label view.',
    worst?.level === 0 &&
      evidence.partial &&
      'It is normal at the working sensors only. Damage at a faulty one would be missed.',
    isFalseCalm(evidence) &&
      'This measurement cannot show that the damage has gone, so the level alarm stands.',
    worst?.basis === 'finding' &&
      !rise &&
      'It is at least mild. Without a baseline, how bad cannot be told.',
    idling && 'The machine is far quieter than usual. It may be idling, so no alarm clears.',
    warming?.note && `Temperature: ${warming.note}`,
  ]
  return [...new Set(notes.filter((note) => typeof note === 'string'))]
}
