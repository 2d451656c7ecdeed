import { describe, expect, test } from 'vitest'
import { fourStages, START, steady } from '../../support/histories.ts'
import { levelsOf, runs } from '../../support/machines.ts'
import { DAY, growingAsset, HOUR } from '../../support/plant.ts'

/** The measurement that Analyse lays over the latest, as that of the healthy machine. */
async function baselineIdOf({ api, assetId }) {
  await api.health.update()
  const { id, knownGood } = await api.analysis.baseline({ assetId, sensor: 'drive' })
  return knownGood ? id : null
}

function failed(more = {}) {
  const pump = growingAsset()
  return { ...pump, ids: pump.add(steady(20, 1, more), steady(5, 7, more)) }
}

describe('a repair', () => {
  test('clears a fault only once the running machine has been measured', async () => {
    const pump = failed()
    await pump.repair({ kind: 'lubrication' })
    expect((await pump.verdict()).level).toBe(3)
    await pump.repair()
    expect(await pump.summary()).toMatchObject({
      verdict: { level: 3, cautions: [expect.stringMatching(/since the repair/)] },
      round: { due: true },
    })
    pump.add(steady(8, 0.01))
    expect(await pump.verdict()).toMatchObject({ level: 3, stopped: true })
    pump.add(steady(1, 1.1))
    expect(await pump.verdict()).toMatchObject({ level: 0, cautions: [] })
  })

  test('that cured nothing leaves the level and its date', async () => {
    const pump = failed()
    await pump.repair()
    pump.add(steady(3, 7))
    expect(await pump.verdict()).toMatchObject({
      level: 3,
      since: START + 21 * HOUR,
      action: expect.stringMatching(/^Stop/),
    })
  })

  test('is not confirmed by a machine that may be idling', async () => {
    const pump = failed()
    await pump.repair()
    pump.add(steady(3, 0.15))
    expect(await pump.verdict()).toMatchObject({
      level: 3,
      cautions: [expect.stringMatching(/idling/), expect.stringMatching(/since the repair/)],
    })
  })

  test('that leaves it far quieter gives later levels a new baseline, and leaves earlier ones and picks alone', async () => {
    const pump = growingAsset()
    const { api, assetId, add, repair, now } = pump
    const first = add(fourStages())
    const picked = { fromId: first[5], toId: first[30] }
    const before = levelsOf(await api.labels.cluster({ assetId, baseline: picked }))
    const time = now() - 1
    const second = add(steady(20, 0.2), steady(5, 0.4))
    await api.labels.cluster({ assetId })
    await repair({ time })
    expect((await api.labels.view({ assetId })).clustering.isOutdated).toBe(true)
    expect(levelsOf(await api.labels.cluster({ assetId }))).toEqual([
      ...before,
      ...runs([20, 0], [5, 1]),
    ])
    expect(second.slice(0, 20)).toContain(await baselineIdOf(pump))

    const again = { fromId: second[3], toId: second[9] }
    const { clustering } = await api.labels.cluster({ assetId, baseline: again })
    expect(clustering.baselines).toMatchObject([picked, again])
    expect(second.slice(3, 10)).toContain(await baselineIdOf(pump))
  })

  test('holds in the verdict even where the labels are from before it', async () => {
    const pump = failed()
    const time = pump.now() - 1
    const later = pump.add(steady(20, 0.4), steady(3, 1.4))
    await pump.api.labels.cluster(pump)
    await pump.repair({ time })
    expect((await pump.api.labels.view(pump)).clustering.isOutdated).toBe(true)
    expect((await pump.verdict()).level).toBe(2)
    expect(later.slice(0, 20)).toContain(await baselineIdOf(pump))
  })

  test('is placed by number among undated measurements, and can be moved and removed', async () => {
    const { api, assetId, repair, verdict } = failed({ time: null })
    await repair()
    expect((await verdict()).cautions).toContainEqual(expect.stringMatching(/since the repair/))
    const [{ id: eventId }] = await api.plant.events({ assetId })
    await api.plant.saveEvent({ assetId, eventId, after: 10, note: 'Coupling' })
    expect((await api.labels.view({ assetId })).events).toMatchObject([{ kind: 'repair', x: 10.5 }])
    expect(await verdict()).toMatchObject({ level: 3, action: expect.stringMatching(/^Stop/) })
    await expect(repair({ after: 26 })).rejects.toThrow(/no measurement 26/)
    await expect(repair({ time: Date.now() + DAY })).rejects.toThrow(/future/)
    await api.plant.removeEvent({ assetId, eventId })
    expect(await api.plant.events({ assetId })).toEqual([])
  })
})

describe('an overrule', () => {
  test('shows as one, stands while nothing changes, and can be withdrawn', async () => {
    // Quiet enough for its peaks to stay clear of the limits for impacts.
    const pump = growingAsset()
    pump.add(steady(20, 0.3), steady(5, 2.1))
    await pump.overrule(1)
    pump.add(steady(5, 2.1))
    expect(await pump.verdict()).toMatchObject({
      level: 1,
      since: START + 21 * HOUR,
      overrule: { note: 'Looked at it', measured: 3 },
      reasons: [
        expect.stringMatching(/^Overruled to Mild.*Looked at it/),
        expect.stringMatching(/Fault/),
        expect.stringMatching(/Fault/),
      ],
    })
    await pump.api.plant.withdrawOverrule(pump)
    expect(await pump.verdict()).toMatchObject({ level: 3, overrule: null })
  })

  test.each([
    ['a worse level', steady(5, 2), steady(3, 7)],
    ['a fault that grows', steady(5, 7), steady(3, 10)],
    ['a fault that comes back', steady(5, 7), [steady(5, 1), steady(3, 7)].flat()],
  ])('does not hide %s', async (_, before, after) => {
    const pump = growingAsset()
    pump.add(steady(20, 1), before)
    await pump.overrule(0)
    pump.add(after)
    expect(await pump.verdict()).toMatchObject({
      level: 3,
      overrule: null,
      cautions: [expect.stringMatching(/no longer holds/)],
    })
  })

  test('is refused for a worsening that the engineer has not seen', async () => {
    const { api, assetId, summary } = failed()
    await summary()
    const request = { assetId, level: 0, note: 'Fine', seenLevel: 1 }
    await expect(api.plant.overrule(request)).rejects.toThrow(/just changed/)
    await expect(api.plant.overrule({ ...request, note: ' ' })).rejects.toThrow(/say why/)
  })

  test('upwards has its own date, and ends at a repair', async () => {
    const pump = growingAsset()
    pump.add(steady(20, 1))
    await pump.overrule(2)
    const { level, since, overrule } = await pump.verdict()
    expect([level, since]).toEqual([2, overrule.time])
    await pump.repair()
    expect(await pump.verdict()).toMatchObject({ level: null, overrule: null })
  })
})
