import type { Alarm, Examination, Gap } from '../../vocabulary.ts'

/** Outside Millwright, on the command line and over MQTT, times are in ISO 8601. */
const isoTime = (time: number | null) => (time === null ? null : new Date(time).toJSON())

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
