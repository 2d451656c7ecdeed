import { inject, provide, type InjectionKey } from 'vue'
import { api } from '../api/client.ts'
import { baselineIdOf, leadOf, spectrumRequest, viewsOf } from './plots.ts'
import type { Exception } from './types.ts'

/** Answers that are held: those of several exceptions on either side of the one on show. */
const MOST_HELD = 60

function createAhead(revisionOf: (assetId: number) => unknown) {
  const held = new Map<string, Promise<unknown>>()

  /** An answer holds until its asset is graded again. A failure is not kept. */
  const remembered =
    <Request, Answer>(name: string, call: (request: Request) => Promise<Answer>) =>
    (assetId: number, request: Request) => {
      const key = JSON.stringify([name, assetId, revisionOf(assetId), request])
      if (!held.has(key)) {
        const answer = call(request)
        held.set(key, answer)
        answer.catch(() => held.delete(key))
        if (held.size > MOST_HELD) held.delete(held.keys().next().value!)
      }
      return held.get(key) as Promise<Answer>
    }

  const calls = {
    evidence: remembered('evidence', api.review.evidence),
    trend: remembered('trend', api.health.trend),
    records: remembered('records', api.analysis.records),
    spectrum: remembered('spectrum', api.analysis.spectrum),
  }

  /** Asks for all that an exception's page first shows. */
  async function fetchAhead(exception: Exception) {
    const { assetId } = exception
    const evidence = await calls.evidence(assetId, { assetId })
    const lead = leadOf(exception, evidence)
    const point = evidence.sensors.find(({ id }) => id === lead?.sensorId)
    if (!lead || !point) return
    await calls.trend(assetId, { assetId, ...lead })
    const { records } = await calls.records(assetId, { measurementId: point.measurementId })
    const record = records.find(({ sensor, kept }) => sensor === point.name && kept)
    if (!record) return
    const [view] = viewsOf(evidence, point, record, lead.indicator)
    for (const id of [view.measurementId, baselineIdOf(point, view)]) {
      if (id !== null) await calls.spectrum(assetId, spectrumRequest(view, id, point.name))
    }
  }

  return {
    ...calls,
    revisionOf,
    /** What fails is asked for again, and told, when its page is shown. */
    fetchAhead: (exception: Exception) => fetchAhead(exception).catch(() => {}),
  }
}

type Ahead = ReturnType<typeof createAhead>

const KEY: InjectionKey<Ahead> = Symbol('ahead')

export function provideAhead(revisionOf: (assetId: number) => unknown): Ahead {
  const ahead = createAhead(revisionOf)
  provide(KEY, ahead)
  return ahead
}

/** The calls of an exception's page, which may have been answered before it was shown. */
export const useAhead = () => inject(KEY)!
