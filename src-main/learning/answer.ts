import { LEVELS } from '../vocabulary.ts'
import { compareWithFamiliar } from './familiarity.ts'
import type { Row } from './features/rows.ts'
import type { ModelCard } from './model-card.ts'
import { probabilitiesOf, type RunNetwork } from './predict.ts'
import { indexOfLargest } from './statistics.ts'

/** What a model says of one measurement. */
export interface Answer {
  /** A level or a condition. Null where the model cannot say; `notes` gives the reason. */
  answer: number | string | null
  confidence: number | null
  stopped: boolean
  /** The measurement is unlike anything that the model was trained on. */
  unfamiliar: boolean
  /** The sensors that were used. */
  sensors: string[]
  notes: string[]
}

export interface Question {
  stopped: boolean
  notes: string[]
  /** Empty where no sensor can be used. */
  rows: Row[]
}

/** Calibration says nothing about unfamiliar data, so such an answer is never called likely. */
const UNFAMILIAR_CONFIDENCE = 0.5

export async function answerAll(run: RunNetwork, card: ModelCard, questions: Question[]) {
  const answerable = questions.filter(({ rows }) => rows.length > 0).map(({ rows }) => rows)
  const probabilities = await probabilitiesOf(run, card, answerable)
  let next = 0
  return questions.map((question) =>
    question.rows.length > 0 ? decide(card, question, probabilities[next++]) : silence(question),
  )
}

function silence({ stopped, notes }: Question): Answer {
  return {
    answer: null,
    confidence: null,
    stopped,
    unfamiliar: false,
    sensors: [],
    notes: stopped ? notes : [...notes, 'No sensor could be used, so there is no answer.'],
  }
}

function decide(card: ModelCard, { rows, notes }: Question, probabilities: number[]): Answer {
  const used = card.sensors.flatMap((sensor, at) =>
    rows[0][at] ? [{ ...sensor, ...compareWithFamiliar(card.familiar[at], rows, at) }] : [],
  )
  const best = indexOfLargest(probabilities)
  const answer: Answer = {
    answer: card.classes[best],
    confidence: probabilities[best],
    stopped: false,
    unfamiliar: used.some(({ unlike, louder }) => unlike || louder),
    sensors: used.map(({ name }) => name),
    notes,
  }
  if (!answer.unfamiliar) return answer

  // A model that never saw anything this loud would call it the worst that it does know.
  const louder = used.find((sensor) => sensor.louder && sensor.kind === 'vibration')
  if (card.target === 'level' && louder && answer.answer !== LEVELS.length - 1) {
    const note = `"${louder.name}" vibrates more than anything the model was trained on, so it gives no level. Inspect the machine, then label and train again.`
    return { ...answer, answer: null, confidence: null, notes: [...notes, note] }
  }
  return {
    ...answer,
    confidence: Math.min(probabilities[best], UNFAMILIAR_CONFIDENCE),
    notes: [...notes, 'This is unlike anything the model was trained on: do not rely on it.'],
  }
}
