import { counted, figure } from '../reports/wording.ts'
import type { WalkSummary, WalkView } from '../workflows/routes/walk-view.ts'
import { levelName, lines, simulatedNote } from './text.ts'

export const KEYS = [
  'Enter takes the reading. Or type one of these, and Enter:',
  '  k keep a doubtful reading   s [REASON] skip the point   m [REASON] skip the machine',
  '  b back   f forward          r [RPM] the speed           v [SENSOR=]NUMBER:UNIT a typed value',
  '  n NOTE   p PHOTOGRAPH       q stop for now              e end the walk',
].join('\n')

export function promptText({ machine, pointId, number, counts, reading }: WalkView): string {
  const point = machine?.points.find(({ id }) => id === pointId)
  if (!point) return 'No point is left. Enter finishes the walk.'
  const where = [machine!.area, machine!.name, point.sensor, point.direction].filter(Boolean)
  const next = reading?.doubt
    ? ' Enter takes it again, and k keeps it.'
    : point.isTyped && ' Type its value, such as v 2.8:mm/s.'
  return `[${number}/${counts.all}] ${where.join(' · ')}.${next || ''}`
}

export function readingText(reading: NonNullable<WalkView['reading']>, simulated: boolean) {
  const { asset, sensor, level, figures, advice } = reading
  return lines(
    `${simulated ? '(simulated) ' : ''}${asset} · ${sensor}: ${levelName(level) ?? 'no level'}`,
    ...figures.map(
      ({ title, unit, now, last }) =>
        `  ${title} ${figure(now)} ${unit}${last === null ? '' : ` (last ${figure(last)} ${unit})`}`,
    ),
    advice && `  Not stored yet. ${advice}`,
  )
}

export const summaryText = ({ title, counts, ...walk }: WalkSummary) =>
  lines(
    `${title}: read ${counts.read} of ${counted(counts.all, 'point')}, and skipped ${counts.skipped}.`,
    simulatedNote(walk.simulated),
    ...walk.exceptions.map(({ asset, level, cause, action }) =>
      [`${asset}: ${levelName(level) ?? 'no level'}.`, cause && `${cause}.`, action].join(' '),
    ),
    `${counted(walk.normal, 'machine')} normal, and ${walk.withoutLevel} with no level yet.`,
    ...walk.skips.map(
      ({ asset, sensors, reason }) =>
        `${asset}: skipped ${counted(sensors.length, 'point')}: ${reason}`,
    ),
    ...walk.notes.map(({ asset, note }) => `${asset}: ${note}`),
    walk.endedAt === null
      ? 'Run the same command to resume it.'
      : 'Go through the exceptions with "review".',
  )
