import { figure, moment, percent } from '../reports/wording.ts'
import { ALARM_KINDS, FAULT_TITLES, type Alarm, type Gap } from '../vocabulary.ts'
import type { Recorded } from '../workflows/monitor/intake.ts'
import { levelName, lines, textTable } from './text.ts'

/** A note that the measurement `before` had too is not repeated. */
export function recordedText(
  { id, time, examination: found, alarms }: Recorded,
  before?: Recorded,
): string {
  const notes = found?.notes.filter((note) => !before?.examination?.notes.includes(note)) ?? []
  const parts = found && [
    found.stopped ? 'Stopped' : (levelName(found.level) ?? 'No level'),
    found.condition,
    found.confidence !== null && `${percent(found.confidence)} confident`,
    found.zone && `zone ${found.zone} at ${figure(found.velocityMmPerS!)} mm/s`,
    ...found.findings.map(({ fault }) => FAULT_TITLES[fault].toLowerCase()),
    ...found.faultySensors.map(({ sensor, problem }) => `"${sensor}" ${problem}`),
  ]
  return lines(
    `${moment(time!)}  Measurement ${id}: ${parts?.filter(Boolean).join(', ') ?? 'not assessed'}`,
    ...notes.map((note) => `  ${note}`),
    ...alarms.map((alarm) => `  Alarm ${alarm.id} ${alarm.ending ?? 'raised'}: ${alarm.message}`),
  )
}

export function gapText({ source, since, until, reason, remedy }: Gap): string {
  return until === null || until === since
    ? `${source}: ${reason} ${remedy}`
    : `${source}: the gap has ended after ${figure((until - since) / 1000)} s.`
}

export const alarmTable = (alarms: (Alarm & { asset: string })[]) =>
  textTable(
    ['Alarm', 'Asset', 'Kind', 'Severity', 'Raised', 'State', 'Acknowledged', 'Message'],
    alarms.map(({ id, asset, kind, severity, raisedAt, ending, acknowledged, message }) => [
      ...[id, asset, ALARM_KINDS[kind], levelName(severity), moment(raisedAt), ending ?? 'active'],
      acknowledged && `${acknowledged.by}, ${moment(acknowledged.at)}: ${acknowledged.why}`,
      message,
    ]),
  )

export const gapTable = (gaps: Gap[]) =>
  textTable(
    ['From', 'Until', 'Source', 'Reason'],
    gaps.map(({ since, until, source, reason }) => [
      ...[moment(since), until === null ? null : moment(until), source, reason],
    ]),
  )
