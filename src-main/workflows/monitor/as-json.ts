import { isoTime } from '../../reports/wording.ts'
import type { Alarm, Examination, Gap } from '../../vocabulary.ts'

export const examinationAsJson = (examination: Examination) => ({
  ...examination,
  time: isoTime(examination.time),
})

export const alarmAsJson = ({ acknowledged, ...alarm }: Alarm) => ({
  ...alarm,
  raisedAt: isoTime(alarm.raisedAt),
  endedAt: isoTime(alarm.endedAt),
  acknowledged: acknowledged && { ...acknowledged, at: isoTime(acknowledged.at) },
})

export const gapAsJson = (gap: Gap) => ({
  ...gap,
  since: isoTime(gap.since),
  until: isoTime(gap.until),
})
