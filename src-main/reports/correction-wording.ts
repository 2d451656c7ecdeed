import { retirementSentence } from './undo-wording.ts'
import { counted, figure, shortMoment, unitName } from './wording.ts'

interface Facts {
  sensor: string
  unit: string
  rateHz: number | null
  rpm: number | null
  time: number | null
}

type Change = Partial<Facts> & { reading: Facts & { measurementId: number } }

const FACTS: {
  [Fact in keyof Facts]: [title: string, text: (value: NonNullable<Facts[Fact]>) => string]
} = {
  sensor: ['sensor', (name) => `"${name}"`],
  unit: ['unit', unitName],
  rateHz: ['rate', (hz) => `${figure(hz, 7)} Hz`],
  rpm: ['speed', (rpm) => `${figure(rpm, 6)} rpm`],
  time: ['time', shortMoment],
}

/** More pairs of one kind are only counted. */
const MOST_SHOWN = 3

/** A phrase for each fact that differs, such as "the rate of 8 readings, from 25.6 Hz to 25600 Hz". */
export function changePhrases(changes: Change[]): string[] {
  return (Object.keys(FACTS) as (keyof Facts)[]).flatMap((fact) => {
    const own = changes.filter((change) => change[fact] !== undefined)
    if (own.length === 0) return []
    const [title, textOf] = FACTS[fact]
    const text = (value: unknown) => (value === null ? 'none' : textOf(value as never))
    const pairs = [...Map.groupBy(own, (one) => `${one.reading[fact]} ${one[fact]}`).values()]
    const shown = pairs
      .slice(0, pairs.length > MOST_SHOWN ? 1 : MOST_SHOWN)
      .map(([one]) => `from ${text(one.reading[fact])} to ${text(one[fact])}`)
    const first = pairs.length > MOST_SHOWN ? 'the first ' : ''
    return `the ${title} of ${counted(own.length, 'reading')}, ${first}${shown.join(' and ')}`
  })
}

const labelsToCheck = (count: number) =>
  `Check the level that you gave ${counted(count, 'measurement')} before this correction: it outranks no rise until you set it again.`

/** What a correction does, a sentence for each thing. */
export const correctionSentences = (
  changes: Change[],
  results: { clustering: unknown; retiredModels: { target: string }[]; labelledLevels: number },
) => [
  ...changePhrases(changes).map((phrase) => `Corrects ${phrase}.`),
  `Keeps your labels, and ${results.clustering ? 'grades and clusters' : 'grades'} the measurements again.`,
  ...(results.labelledLevels > 0 ? [labelsToCheck(results.labelledLevels)] : []),
  ...results.retiredModels.map(retirementSentence),
]
