import type { Content } from 'pdfmake'
import { CASE_ENDINGS, EVENT_KINDS, RECORDING_GAP_CAUSES, type Alarm } from '../vocabulary.ts'
import type { Log } from './content.ts'
import { heading, levelCell, remark, titledTable } from './style.ts'
import type { Cell, Column } from './style.ts'
import { clipped, counted, shortMoment } from './wording.ts'

/** More would bury the rest of the report. */
const MOST_ROWS = 100
/** So that no row is taller than a page. */
const MOST_CHARACTERS = 600
const TIME_WIDTH = 78

export function logSection({ events, alarms, gaps }: Log): Content {
  const listedAlarms = listing(
    'Alarms',
    alarms,
    [['Raised', TIME_WIDTH], ['Severity', 46], ['What it said when raised'], ['Outcome', 96]],
    (alarm) => [
      shortMoment(alarm.raisedAt),
      levelCell(alarm.severity),
      alarm.message,
      outcomeOf(alarm),
    ],
    ({ endedAt }) => endedAt === null,
  )
  return [
    listing('Maintenance', events, [['When', TIME_WIDTH], ['Work', 60], ['Note']], (event) => [
      shortMoment(event.time),
      EVENT_KINDS[event.kind],
      event.note,
    ]),
    listedAlarms,
    listing(
      'Gaps in the recording',
      gaps,
      [['From', TIME_WIDTH], ['Until', TIME_WIDTH], ['Cause']],
      ({ since, until, source, cause, reason }) => [
        shortMoment(since),
        until === null ? 'Not ended' : shortMoment(until),
        `${RECORDING_GAP_CAUSES[cause].title} (${source}). ${reason}`,
      ],
    ),
  ]
}

/** The latest rows, and any earlier that `isOpen`. In a plant's report each names its asset. */
function listing<Item extends { asset?: string }>(
  title: string,
  items: Item[],
  columns: Column[],
  rowOf: (item: Item) => Cell[],
  isOpen: (item: Item) => boolean = () => false,
): Content {
  const shown = items.filter((item, at) => at >= items.length - MOST_ROWS || isOpen(item))
  const rows = shown.map((item) =>
    [...(item.asset ? [item.asset] : []), ...rowOf(item)].map((cell) =>
      typeof cell === 'string' ? clipped(cell, MOST_CHARACTERS) : cell,
    ),
  )
  const left = items.length - shown.length
  return [
    titledTable(heading(title), items[0]?.asset ? [['Asset', 90], ...columns] : columns, rows),
    left > 0 ? remark(`${counted(left, 'earlier row')} left out. Choose a shorter period.`) : [],
  ]
}

const ENDINGS = {
  cleared: 'Cleared',
  worsened: 'Worsened',
  closed: 'Closed',
  withdrawn: `${CASE_ENDINGS.withdrawn},`,
}

function outcomeOf({ endedAt, ending, acknowledged }: Alarm): string {
  const state = endedAt === null ? 'Active.' : `${ENDINGS[ending!]} ${shortMoment(endedAt)}.`
  if (!acknowledged)
    return ending === 'worsened' || ending === 'withdrawn' ? state : `${state} Not acknowledged.`
  return `${state} Acknowledged by ${acknowledged.by}: ${acknowledged.why}`
}
