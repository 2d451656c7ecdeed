import type { Content } from 'pdfmake'
import {
  CASE_ENDINGS,
  countsInPlant,
  outcomeText,
  wholePercent,
  type OutcomeTally,
} from '../vocabulary.ts'
import type { CaseChange, PlantReport } from './content.ts'
import { facts, figureColumns, heading, levelTitle, NONE, remark, titledTable } from './style.ts'
import type { Cell } from './style.ts'
import { clipped, counted, day, shortDay } from './wording.ts'

/** In the order in which they are listed. */
const CHANGES = {
  failed: 'Still raised after a repair',
  worse: 'Worse',
  back: 'Open again',
  new: 'New',
  better: 'Better',
  closed: 'Closed',
}

const shareOf = (part: number, whole: number) => (whole === 0 ? NONE : wholePercent(part / whole))

/** For page one: a line each on the changes, the routes and the outcomes. */
export function progressFacts({ assets, changes, routes, outcomes, period }: PlantReport): Content {
  const sum = (key: 'done' | 'due' | 'missed') =>
    routes.rows.filter(countsInPlant(assets)).reduce((total, route) => total + route[key], 0)
  const wanted = sum('done') + sum('due') + sum('missed')
  const rows = facts([
    [
      'Changes',
      changes && `Since the report of ${day(changes.since)}: ${changesText(changes.cases)}.`,
    ],
    [
      'Routes',
      wanted > 0 &&
        `${sum('done')} of ${counted(wanted, 'point')} read since ${day(routes.from)} (${shareOf(sum('done'), wanted)}); ${sum('due')} due, ${sum('missed')} missed.`,
    ],
    ['Outcomes', outcomesText(outcomes, period.from === null ? '' : ' in the period')],
  ])
  return { stack: [rows], marginTop: 7 }
}

function changesText(cases: CaseChange[]): string {
  const counts = Object.entries(CHANGES)
    .map(([kind, title]) => ({
      title,
      count: cases.filter(({ change }) => change === kind).length,
    }))
    .filter(({ count }) => count > 0)
    .map(
      ({ title, count }, at) =>
        `${at === 0 ? counted(count, 'case') : count} ${title.toLowerCase()}`,
    )
  return counts.join(', ') || 'no case has changed'
}

function outcomesText(tally: OutcomeTally, when: string): string | null {
  const { recorded, confirmed, otherFault, falseAlarm, awaiting } = tally
  const sentences = [
    recorded > 0 &&
      `${confirmed} of ${counted(recorded, 'closed case')} confirmed${when} (${shareOf(confirmed, recorded)}); ${otherFault} another fault, ${counted(falseAlarm, 'false alarm')}.`,
    awaiting > 0 && `Not counted: ${counted(awaiting, 'ended case')} with no outcome yet.`,
  ]
  return sentences.filter(Boolean).join(' ') || null
}

export function changesSection({ changes }: PlantReport): Content {
  if (!changes) return []
  const rows = Object.entries(CHANGES).flatMap(([kind, title]) =>
    changes.cases
      .filter(({ change }) => change === kind)
      .map((one): Cell[] => [
        { text: title, bold: true },
        String(one.number),
        `${one.asset}${one.simulated ? ' (simulated)' : ''}`,
        [one.was, one.is]
          .flatMap((level) => (level === null ? [] : levelTitle(level)))
          .join(' to ') || levelTitle(one.level),
        clipped([one.cause, kind === 'closed' && endText(one)].filter(Boolean).join('. '), 400),
      ]),
  )
  return titledTable(
    heading(`Changes since the report of ${day(changes.since)}`),
    [['Change', 56], ['Case', 24], ['Asset', 110], ['Level', 80], ['Problem, and how it ended']],
    rows,
  )
}

function endText(one: CaseChange): string {
  const ending = one.awaitsCheck
    ? 'Repaired, not yet measured'
    : one.ending && CASE_ENDINGS[one.ending]
  const parts = new Set([ending, outcomeText(one), one.outcomeNote])
  return [...parts].filter(Boolean).join('. ')
}

export function routesSection({ routes }: PlantReport): Content {
  if (routes.rows.length === 0) return []
  return [
    titledTable(
      heading(`Routes since ${shortDay(routes.from)}`),
      [['Route'], ...figureColumns(['Points', 'Read', 'Due', 'Missed', 'Done'], 44)],
      routes.rows.map(({ name, simulated, points, done, due, missed, share }) => [
        `${name}${simulated ? ' (simulated)' : ''}`,
        ...[points, done, due, missed].map(String),
        { text: share === null ? NONE : wholePercent(share), bold: true },
      ]),
    ),
    remark('“Done” is the share read of the points that were read, due or missed.'),
  ]
}
