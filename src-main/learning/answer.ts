import { LEVELS } from '../vocabulary.ts'
import { exceptionalLabel } from './exceptions.ts'
import { compareWithFamiliar } from './familiarity.ts'
import type { Row } from './features/rows.ts'
import { hasWaveforms, type ModelCard } from './model-card.ts'
import { cautionFor } from './mvda/caution.ts'
import { probabilitiesOf, type RunNetwork } from './predict.ts'
import { indexOfLargest } from '../signal/statistics.ts'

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
  overloaded: string | null
  /** Empty where no sensor can be used. */
  rows: Row[]
}

/** Calibration says nothing about unfamiliar data, so such an answer is never called likely. */
const UNFAMILIAR_CONFIDENCE = 0.5

/** Nor of an answer that rests on a likeness to one measurement. */
const EXCEPTION_CONFIDENCE = 0.5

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

function decide(card: ModelCard, question: Question, probabilities: number[]): Answer {
  const { rows, overloaded } = question
  const caution = cautionFor(card, rows)
  const notes = [...question.notes, ...caution.notes]
  const fitted = indexOfLargest(probabilities)
  const exception = exceptionalLabel(card, rows, fitted)
  if (exception !== null) notes.push('This follows your label on it, or on one very like it.')
  const best = exception ?? fitted
  const share = exception === null ? probabilities[fitted] : EXCEPTION_CONFIDENCE
  const [answer, confidence] = [card.classes[best], Math.min(share, caution.ceiling)]
  const used = card.sensors.flatMap((sensor, at) =>
    rows[0][at]
      ? [
          {
            ...sensor,
            ...compareWithFamiliar(card.familiar[at], rows, {
              sensor: at,
              kind: sensor.kind,
              label: best,
            }),
          },
        ]
      : [],
  )
  const sensors = used.map(({ name }) => name)
  const doubted = (note: string, kept: Pick<Answer, 'answer' | 'confidence'>): Answer => ({
    ...{ ...kept, stopped: false, unfamiliar: true, sensors },
    notes: [...notes, note],
  })
  const withheld = (why: string) =>
    doubted(`${why}, so the model gives no level. Inspect the machine.`, {
      answer: null,
      confidence: null,
    })

  const plain = { answer, confidence, stopped: false, unfamiliar: false, sensors, notes }
  if (caution.way === 'unordered')
    return { ...plain, answer: null, confidence: null, unfamiliar: true }
  // Fault orders are there for the very spectra that training did not have.
  if (caution.byOrders) return plain

  // A model that never saw anything this loud would call it the worst that it does know.
  const belowFault = card.target === 'level' && answer !== LEVELS.length - 1
  const grading = used.filter(({ name }) => Object.hasOwn(card.running.rms, name))
  const louder = grading.find((sensor) => sensor.louder)
  if (belowFault && louder) return withheld(`"${louder.name}" reads more than anything in training`)
  if (answer === 0 && overloaded) return withheld(`"${overloaded}" is clipped at a raised level`)

  const unreliable = (why: string) =>
    doubted(`${why}: do not rely on it.`, {
      answer,
      confidence: Math.min(confidence, UNFAMILIAR_CONFIDENCE),
    })
  const unlike = used.some((sensor) => sensor.unlike || sensor.louder)
  if (unlike || (belowFault && grading.some(({ louderThanClass }) => louderThanClass))) {
    return unreliable('This is unlike anything the model was trained on')
  }
  // Heat changes slowly, so a held-out part flatters the camera: its neighbours give the level away.
  const isGradedByWaveforms = card.target === 'level' && Object.keys(card.running.rms).length > 0
  if (isGradedByWaveforms && !used.some(hasWaveforms)) {
    return unreliable('This level comes from heat alone, which follows damage late and load too')
  }
  return plain
}
