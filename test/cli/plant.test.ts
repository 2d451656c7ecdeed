import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'

function plant() {
  const folder = scratchFolder()
  const store = (specs, settings) => storeHistory(join(folder, 'default'), specs, settings)
  store(steady(20, 1), { name: 'fan', area: 'Kiln' })
  store([steady(20, 1), steady(3, 3.5)].flat(), { name: 'pump', area: 'Boiler' })
  return commandLine(folder)
}

test('the overview follows the deadlines, an overrule and a repair', () => {
  const { run, json } = plant()
  expect(json('deadlines --moderate-days 10')).toMatchObject({ mildDays: 90, moderateDays: 10 })
  expect(json('overview').assets).toMatchObject([
    { name: 'pump', verdict: { level: 2, dueBy: '2026-01-15T00:03:30.000Z' } },
    { name: 'fan', verdict: { level: 0 } },
  ])
  json('overrule --asset pump --level mild --note Inspected')
  expect(run('overview --search boiler').stdout).toMatch(
    /^Asset +Area .*\npump +Boiler +Mild \(overruled\).*\n$/,
  )
  expect(json('event --asset pump --kind repair --time 2026-02-01T10:00Z').events).toMatchObject([
    { kind: 'repair', time: '2026-02-01T10:00:00.000Z' },
  ])
  expect(json('asset --asset pump --measure-every-days 7')).toMatchObject({
    verdict: { level: 2, overrule: null, action: expect.stringMatching(/repair worked/) },
    measureEveryDays: 7,
    round: { everyDays: 7 / 4, due: true },
  })
})

test('a deleted asset comes back, and goes for good only when that is confirmed', () => {
  const { json } = plant()
  json('delete --asset fan')
  expect(json('remove-for-good --asset fan', 1).remedy).toMatch(/--yes/)
  expect(json('undelete --asset FAN').name).toBe('fan')
  json('delete --asset fan')
  expect(json('remove-for-good --asset fan --yes').measurements).toBe(20)
  expect(json('undelete --asset fan', 1).error).toMatch(/No deleted asset/)
})
