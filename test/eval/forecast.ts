import { risesOverBaseline } from '../../src-main/learning/clustering/baseline.ts'
import { riseScale } from '../../src-main/learning/clustering/rise-scale.ts'
import { forecast } from '../../src-main/learning/forecast.ts'
import { median, sum } from '../../src-main/signal/statistics.ts'
import { rmsLives } from '../support/femto.ts'

const INTERVAL_MS = 10_000

/**
 * At each measurement the baseline, the boundaries and the forecast come from the past alone. The
 * truth is when two of three measurements first pass the boundary; a life that ends first is a miss.
 */
export function backTest(rmsByTime) {
  const series = rmsByTime.map((rms, at) => ({
    ...{ id: at + 1, time: at * INTERVAL_MS, rpm: null, load: null, rateHz: 25_600 },
    ...{ rms, clippedRms: {} },
  }))
  const tally = { points: series.length, spoken: 0, held: 0, early: 0 }
  for (let now = 1; now < series.length - 1; now++) {
    const past = series.slice(0, now + 1)
    const { rises, period } = risesOverBaseline(past, null)
    const { boundaries } = riseScale(rises)
    const history = rises.map((rise, at) => ({ time: past[at].time, rise }))
    const said = forecast(history, boundaries)
    if (!said) continue

    const baseline = new Set(past.slice(period.fromId - 1, period.toId).map(({ id }) => id))
    const whole = risesOverBaseline(series, baseline).rises
    const passed = whole.findIndex(
      (_, at) => at > now && median(whole.slice(at - 2, at + 1)) > boundaries[said.level - 1],
    )
    const truth = passed < 0 ? Infinity : (passed - now) * INTERVAL_MS
    tally.spoken++
    if (truth < said.earliest) tally.early++
    else if (truth <= said.latest) tally.held++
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
