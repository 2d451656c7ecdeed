import { day } from '../reports/wording.ts'
import { dueText, forecastText, SENSOR_PROBLEMS, VERDICT_SOURCES } from '../vocabulary.ts'
import type { AssetSummary } from '../workflows/plant/overview.ts'
import { isoTime, levelName, lines, textTable } from './text.ts'

export function levelText({ verdict }: AssetSummary): string {
  const notes = [
    verdict.overrule && 'overruled',
    verdict.stopped && 'stopped',
    verdict.updating && 'updating',
  ].filter(Boolean)
  return `${levelName(verdict.level) ?? 'No level'}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`
}

export function verdictText(asset: AssetSummary): string {
  const { name, verdict, forecast } = asset
  const due = dueText(verdict, day)
  const sources = verdict.sources.map(({ source, level, text }) => [
    VERDICT_SOURCES[source],
    levelName(level),
    text,
  ])
  const sensors = verdict.sensors.map(({ name, level, problem }) => [
    name,
    levelName(level),
    problem && SENSOR_PROBLEMS[problem],
  ])
  return lines(
    `${name}: ${levelText(asset)}. ${verdict.action ?? ''}`,
    verdict.cause && `Cause: ${verdict.cause}.`,
    asset.sourceTrouble,
    due && `${due}.`,
    ...verdict.reasons,
    verdict.disagreement,
    ...verdict.cautions,
    forecast && `Forecast: ${forecastText(forecast, day)}. ${forecast.basis}`,
    '',
    textTable(['Source', 'Level', 'Reading'], sources),
    sensors.length > 0 && `\n${textTable(['Sensor', 'Level', 'Problem'], sensors)}`,
  )
}

/** With its times written out, as every command gives them. */
export function assetJson(asset: AssetSummary) {
  const { verdict, forecast, round, events } = asset
  const from = (ms: number) => (forecast?.from == null ? null : isoTime(forecast.from + ms))
  return {
    ...asset,
    lastMeasured: isoTime(asset.lastMeasured),
    verdict: {
      ...verdict,
      since: isoTime(verdict.since),
      dueBy: isoTime(verdict.dueBy),
      overrule: verdict.overrule && { ...verdict.overrule, time: isoTime(verdict.overrule.time) },
    },
    forecast: forecast && {
      ...forecast,
      from: from(0),
      earliest: from(forecast.earliestMs),
      latest: from(forecast.latestMs),
    },
    round: { ...round, dueAt: isoTime(round.dueAt) },
    events: events.map((event) => ({ ...event, time: isoTime(event.time) })),
  }
}
