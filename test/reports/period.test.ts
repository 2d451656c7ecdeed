import { expect, test } from 'vitest'
import { acknowledgeAlarm, endAlarm, raiseAlarm } from '../../src-main/history/alarms.ts'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { saveGaps } from '../../src-main/history/gaps.ts'
import { storeOverrule } from '../../src-main/history/overrules.ts'
import { gradeAsset } from '../../src-main/workflows/health/grade-asset.ts'
import { saveEvent } from '../../src-main/workflows/plant/events.ts'
import { summaryOf } from '../../src-main/workflows/report/standing.ts'
import { simulate } from '../../src-main/workflows/simulate.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { daily, noon, reporter } from './read.ts'

/** Normal through March, loud from 1 to 5 April, and normal again after a repair. */
function repairedPump(name = 'Pump') {
  const made = reporter()
  const life = daily(steady(31, 0.5), steady(5, 4), steady(20, 0.5))
  const { assetId } = storeHistory(made.folder, life, { name })
  saveEvent(made.workspace, { assetId, kind: 'repair', time: noon(35.5) + 1, note: 'New bearing' })
  return { ...made, assetId }
}

test('a report speaks as of its period’s end, and knows nothing that came later', async () => {
  const { workspace, asset, assetId } = repairedPump()
  const alarm = { assetId, kind: 'level', subject: '', severity: 3, measurementId: null }
  const { id } = raiseAlarm(workspace, {
    ...alarm,
    caseNumber: null,
    message: 'Loud pump.',
    raisedAt: noon(31),
  })
  endAlarm(workspace, id, noon(36), 'cleared')
  acknowledgeAlarm(workspace, id, { by: 'Ann', why: 'Repaired' })
  const gap = { source: 'DAQ', cause: 'closed', reason: 'It was off.', remedy: '' }
  saveGaps(workspace, assetId, [{ ...gap, since: noon(33), until: noon(40) }])

  const then = await asset({ assetId, from: '2026-03-20', to: '2026-04-03' })
  expect(then.pages[0]).toMatch(
    /20 March 2026 to 3 April 2026.*as of 3 April 2026, and not of today/,
  )
  expect(then.pages[0]).toMatch(
    /at fault since 2 April 2026 Case No. 1, opened 1 April 2026.*15 measurements.*Open alarms Fault: raised 1 April 2026, still active, not ack/,
  )
  expect(then.pages[0]).not.toContain('Loud pump')
  expect(then.all).toContain('Loud pump')
  expect(then.all).toContain('Not ended Millwright was not running (DAQ)')
  expect(then.all).not.toMatch(/New bearing|Ann|Cleared|days old/)

  const now = await asset({ assetId, from: '2026-04-01', to: '2999-01-01' })
  expect(now).toMatchObject({ level: 0, asOf: null })
  expect(now.pages[0]).not.toContain('Case No.')
  expect(now.all).toMatch(/New bearing.*Cleared 6 Apr 2026.*Acknowledged by Ann/)
  expect((await asset({ assetId, to: '2026-03-31' })).all).not.toContain('Loud pump')
})

test('the level on each day is what the measurements until then gave', () => {
  const { workspace, assetId } = repairedPump()
  const levels = [0, 30, 31, 35, 55].map(
    (day) => summaryOf(workspace, assetId, noon(day)).verdict.level,
  )
  expect(levels).toEqual([null, 0, 2, 3, 0])
})

test('an overrule holds from when it was made until it was withdrawn', () => {
  const { workspace, assetId } = repairedPump()
  const seen = { sources: [], findings: [], repairId: 1 }
  const overrule = { note: 'Leaks', afterId: 0, seen }
  storeOverrule(workspace, assetId, { ...overrule, level: 2, time: noon(50) })
  storeOverrule(workspace, assetId, { ...overrule, level: 1, time: Date.now() })
  gradeAsset(workspace, assetId)
  const levelAt = (end) => summaryOf(workspace, assetId, end).verdict.level
  expect([noon(49), noon(52), null].map(levelAt)).toEqual([0, 2, 1])
})

test('a period with no measurement says what its verdict rests on', async () => {
  const { asset, assetId } = repairedPump()
  const { pages } = await asset({ assetId, from: '2026-07-01', to: '2026-07-31' })
  expect(pages[0]).toMatch(/from before the period, on 25 April 2026.*was then 97 days old/)
  await expect(asset({ assetId, to: '2026-02-28' })).rejects.toThrow('no dated measurement up to')
  await expect(asset({ assetId, from: '2026-04-02', to: '2026-04-01' })).rejects.toThrow(
    'after its end',
  )
  await expect(asset({ assetId, from: '2999-01-01' })).rejects.toThrow('in the future')
})

test('the plant’s report puts the worst first, then and now, and marks what is simulated', async () => {
  const { folder, workspace, context, plant } = repairedPump()
  storeHistory(folder, daily(steady(50, 0.5), steady(3, 4)), { name: '风机' })
  ensureAsset(workspace, 'Empty', false)
  await simulate(context, { asset: 'Rig', count: 1, seed: 1 })
  const levelsIn = ({ assets }) =>
    Object.fromEntries(assets.map(({ name, level }) => [name, level]))

  const now = await plant()
  expect(levelsIn(now)).toMatchObject({ 风机: 3, Empty: null, Pump: 0 })
  expect(now.pages[0]).toMatch(
    /Fault 风机 measured 22 Apr 2026.*Stop the machine.*since 21 Apr 2026/,
  )
  expect(now.pages.filter((page) => page.includes('Includes SIMULATED'))).toEqual(now.pages)
  expect(now.all).toMatch(/Rig \(simulated\).*New bearing/)

  const then = await plant({ to: '2026-04-03' })
  expect(levelsIn(then)).toEqual({ Pump: 3, Empty: null, Rig: null, 风机: 0 })
  expect(then.pages[0]).toMatch(/1 of 4 assets needs work.*as of 3 April 2026/)
})

test('a plant with more work than one page holds loses none of it', async () => {
  const { folder, plant } = reporter()
  const names = Array.from({ length: 25 }, (_, at) => `Fan ${at + 10}`)
  for (const name of names) {
    storeHistory(folder, steady(1, 20, { length: 8192, toneHz: 50 }), {
      name,
      machineClass: 'small',
    })
  }
  const { pages, all } = await plant({ comments: 'Long. '.repeat(900) })
  expect(pages[0]).toMatch(/25 of 25 assets need work.*\d+ more overleaf.*In full overleaf/)
  expect(pages[1]).toMatch(/^Work to do, continued/)
  for (const name of names) expect(all).toContain(`${name} measured`)
})

test('a machine in doubt is work for now, and ranks above one that merely has no level', async () => {
  const { folder, workspace, plant } = reporter()
  ensureAsset(workspace, 'Empty', false)
  const misdated = { ...steady(1, 4)[0], time: Date.UTC(2062, 2, 20) }
  storeHistory(folder, [...daily(steady(10, 0.5)), misdated], { name: 'Pump' })
  const { assets, pages } = await plant()
  expect(assets.map(({ name }) => name)).toEqual(['Pump', 'Empty'])
  expect(pages[0]).toMatch(/1 of 2 assets needs work.*No level Pump.*2062.*Past imports.*Now/)
})
