import { newAssetState, watchedOf } from '../../src-main/health/asset-state.ts'
import { gradeVisit } from '../../src-main/health/engine.ts'
import { outlookOf } from '../../src-main/health/outlook.ts'
import { sum } from '../../src-main/signal/statistics.ts'
import { rmsLives } from '../support/femto.ts'
import { premisesFor, visitOf } from '../support/visits.ts'

const INTERVAL_MS = 10_000

/**
 * At each measurement the baseline, the limits and the forecast come from the past alone. The truth
 * is when the verdict first reaches the forecast's level; a life that ends first is a miss.
 */
export function backTest(rmsByTime) {
  const premises = premisesFor(Object.keys(rmsByTime[0]))
  const state = newAssetState()
  const readings = []
  const readingOf = (sensorId, number) => readings[number - 1][sensorId - 1]
  const steps = rmsByTime.map((rms, at) => {
    const indicators = Object.values(rms).map((acceleration) => ({ acceleration }))
    const graded = gradeVisit(state, visitOf(at + 1, at * INTERVAL_MS, indicators), premises)
    readings.push(graded.readings)
    const said = outlookOf(watchedOf(state, premises), graded.level, readingOf)
    return { level: graded.level, said }
  })

  const tally = { points: steps.length, spoken: 0, held: 0, early: 0 }
  for (const [now, { said }] of steps.slice(0, -1).entries()) {
    if (!said) continue
    const passed = steps.findIndex(({ level }, at) => at > now && level >= said.level)
    const truth = passed < 0 ? Infinity : (passed - now) * INTERVAL_MS
    tally.spoken++
    if (truth < said.earliestMs) tally.early++
    else if (truth <= said.latestMs) tally.held++
  }
  return tally
}

export function evalForecast(record) {
  const tallies = rmsLives().map(([name, rmsByTime]) => {
    const tally = backTest(rmsByTime)
    record(`forecast, ${name}: times spoken`, tally.spoken)
    record(`forecast, ${name}: times the truth was in range`, tally.held)
    return tally
  })
  const total = (key) => sum(tallies.map((tally) => tally[key]))
  record('forecast: speaks (% of measurements)', (100 * total('spoken')) / total('points'))
  record('forecast: truth in range (%)', (100 * total('held')) / total('spoken'), 80)
  record('forecast: level came before the range (%)', (100 * total('early')) / total('spoken'))
}
