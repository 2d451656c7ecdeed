import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { activeAlarms, alarmsBetween } from '../../../src-main/history/alarms.ts'
import { caseLog, countCases } from '../../../src-main/history/cases.ts'
import { deleteMeasurements } from '../../../src-main/history/delete-measurements.ts'
import { listEvents } from '../../../src-main/history/events.ts'
import { hasOwnRecords } from '../../../src-main/history/revert-import.ts'
import { onUserError } from '../../../src-main/user-error.ts'
import { dueText } from '../../../src-main/vocabulary.ts'
import { correctLabels, moveLabels } from '../../../src-main/workflows/label/label.ts'
import { saveEvent } from '../../../src-main/workflows/plant/events.ts'
import { casePlant, HEALTHY, RAISED } from '../../support/cases.ts'

const REPAIRED = { outcome: 'confirmed', found: 'Unbalance', repaired: true }
const NONE = HEALTHY.map(() => null)

function pumpWith(velocities, settings) {
  const { workspace, machine } = casePlant()
  return { workspace, ...machine('Pump', velocities, settings) }
}

describe('closing with a repair', () => {
  test('labels the raised measurements, and leaves the level until a good reading', () => {
    const pump = pumpWith()
    expect(pump.close({ ...REPAIRED, note: 'Fan blade lost' })).toBe(2)
    expect(pump.labels('condition')).toEqual([...NONE, 'unbalance', 'unbalance'])
    expect(pump.labels('level')).toEqual([...NONE, null, null])
    expect(pump.verdict()).toMatchObject({ level: 2, action: expect.stringMatching(/measure/i) })
    expect(pump.cases()).toMatchObject([
      { status: 'closed', awaitsCheck: true, action: pump.verdict().action },
    ])

    pump.read(1)
    expect(pump.verdict().level).toBe(0)
    expect(pump.cases()).toMatchObject([
      {
        ending: 'repaired',
        awaitsCheck: false,
        awaitsOutcome: false,
        outcomeNote: 'Fan blade lost',
      },
    ])
  })

  test('does not hold against a bad reading, nor without its repair', () => {
    const pump = pumpWith()
    pump.edit({ workOrder: 'WO-1', reviewed: true })
    pump.close(REPAIRED)
    expect(activeAlarms(pump.workspace, pump.assetId)).toEqual([])
    pump.read(3.1)
    expect(pump.cases()).toMatchObject([
      { status: 'open', cameBack: true, progress: 'new', reviewed: false, workOrder: 'WO-1' },
    ])
    expect(activeAlarms(pump.workspace, pump.assetId)).toHaveLength(1)

    pump.close({ outcome: 'other-fault', found: 'soft foot', repaired: true })
    expect(pump.current()).toMatchObject({ awaitsCheck: true, found: 'soft foot' })
    pump.graded(pump.workspace.sql('DELETE FROM maintenance_events').run())
    expect(pump.current().status).toBe('open')
  })

  test('keeps the finding on record, notes it on the repair, and ends the alarm then', () => {
    const pump = pumpWith()
    const { workspace, assetId } = pump
    pump.close({ outcome: 'other-fault', found: 'Cracked spider', note: 'Seen\nby strobe' })
    pump.close({ repaired: true })
    expect(pump.current()).toMatchObject({
      outcome: 'other-fault',
      found: 'Cracked spider',
      outcomeNote: 'Seen\nby strobe',
    })
    expect(listEvents(workspace, assetId)).toMatchObject([
      { note: 'Case 1: Cracked spider. Seen by strobe' },
    ])
    expect(alarmsBetween(workspace, assetId)).toMatchObject([{ endedAt: pump.now() }])
    expect(dueText(pump.verdict(), String)).toBe('Repaired, to be measured')

    pump.reopen()
    expect(listEvents(workspace, assetId)).toEqual([])
    expect(dueText(pump.verdict(), String)).toMatch(/^Overdue/)
    pump.close({ outcome: 'false-alarm' })
    pump.reopen()
    expect(alarmsBetween(workspace, assetId)).toMatchObject([{ endedAt: null }])
    pump.close({ outcome: 'confirmed' })
    pump.close({ repaired: true })
    expect(pump.current()).toMatchObject({ outcome: 'confirmed', awaitsCheck: true })
  })

  test('uses a repair that is on record, which reopening leaves there', () => {
    const pump = pumpWith()
    const { workspace, assetId } = pump
    pump.graded(saveEvent(workspace, { assetId, kind: 'repair', time: pump.now() }))
    pump.close(REPAIRED)
    pump.reopen()
    expect(listEvents(workspace, assetId)).toHaveLength(1)
    expect(pump.current().status).toBe('open')
  })

  test('dated before a bad reading keeps the case open, and that reading unlabelled', () => {
    const pump = pumpWith([...HEALTHY, ...RAISED, 3.2])
    pump.close({ ...REPAIRED, repairedAt: pump.timeOf(7) - 1 })
    expect(pump.current().status).toBe('open')
    expect(pump.labels('condition').slice(-3)).toEqual(['unbalance', 'unbalance', null])
  })
})

test('a fault that is confirmed but not repaired keeps its case open', () => {
  const pump = pumpWith()
  const { cause } = pump.current()
  pump.close({ outcome: 'confirmed' })
  expect(pump.current()).toMatchObject({ status: 'open', outcome: 'confirmed', cause })
  pump.read(9, 9)
  expect(pump.verdict().level).toBe(3)
})

test.each([
  [{ outcome: 'other-fault' }, /no name/],
  [{ outcome: 'other-fault', found: 'normal wear' }, /healthy machine/],
  [{ repaired: true }, /false alarm has no/],
  [{ ...REPAIRED, repairedAt: 5 }, /after that repair/],
  [{ ...REPAIRED, repairedAt: 9e12 }, /future/],
])('the closing %j is refused, and changes nothing', (closing, reason) => {
  const pump = pumpWith()
  const before = pump.current()
  expect(() => pump.close(closing)).toThrow(reason)
  expect(pump.current()).toEqual(before)
})

describe('a case that the readings have ended', () => {
  const ENDED = [...HEALTHY, ...RAISED, 1, 1, 1]

  test('awaits its outcome, whose repair leaves the machine normal', () => {
    const pump = pumpWith(ENDED)
    expect(countCases(pump.workspace)).toEqual({ open: 0, toReview: 0, awaitingOutcome: 1 })
    expect(() => pump.close({})).toThrow(/already closed/)
    pump.close(REPAIRED)
    expect(pump.cases()).toMatchObject([{ ending: 'repaired', awaitsOutcome: false }])
    expect(pump.labels('condition').filter(Boolean)).toHaveLength(2)
    expect(pump.verdict().level).toBe(0)
  })

  test('teaches the baseline as a false alarm, until that is taken back', () => {
    const pump = pumpWith(ENDED)
    pump.close({ outcome: 'false-alarm' })
    expect(pump.labels('level')).toEqual([...NONE, 0, 0, null, null, null])
    pump.reopen()
    expect(pump.cases()).toMatchObject([{ number: 1, ending: 'recovered', awaitsOutcome: true }])
    expect(pump.labels('level').filter((level) => level !== null)).toEqual([])
  })

  test('keeps the machine’s level when it was bad from the first reading', () => {
    const pump = pumpWith([3, 3, 2.4, 2.4, 2.4, 2.4], { machineClass: 'medium-rigid' })
    const { level } = pump.verdict()
    pump.close({ outcome: 'confirmed', found: 'looseness' })
    expect([level, pump.verdict().level]).toEqual([0, 0])
  })
})

test.each([{}, REPAIRED])('reopening takes back the closing %j whole', (closing) => {
  const pump = pumpWith()
  const { workspace, assetId, ids } = pump
  pump.edit({ diagnosis: 'Dirty fan', progress: 'accepted' })
  const [before, verdict] = [pump.cases(), pump.verdict()]
  pump.close({ ...closing, note: 'Wrong machine' })
  correctLabels(workspace, assetId, [ids[0]], { field: 'condition', value: 'healthy' })
  pump.reopen()
  expect([pump.cases(), pump.verdict().level]).toEqual([before, verdict.level])
  expect(pump.labels('condition').filter(Boolean)).toEqual(['healthy'])
  expect(listEvents(workspace, assetId)).toEqual([])
  expect(caseLog(workspace, 1).map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/Wrong machine/),
  )
})

test('undoing a false alarm’s labels opens its case again, and a later problem has its own', () => {
  const pump = pumpWith()
  pump.close({ note: 'Full load' })
  pump.graded(moveLabels(pump.workspace, pump.assetId, 'undo'))
  expect(pump.cases()).toMatchObject([{ number: 1, status: 'open', outcome: null }])
  pump.close({ note: 'Full load' })
  pump.read(3, 20, 20)
  expect(pump.cases()).toMatchObject([
    { number: 2, status: 'open', outcomeNote: null },
    { number: 1, outcome: 'false-alarm', outcomeNote: 'Full load' },
  ])
})

test('a review lapses when the case worsens, or is still raised after a repair', () => {
  const pump = pumpWith()
  const { workspace, assetId } = pump
  const isStillReviewed = (...values) => {
    pump.read(...values)
    return pump.current().reviewed
  }
  pump.edit({ reviewed: true })
  expect(pump.current().progress).toBe('accepted')
  expect([isStillReviewed(3), isStillReviewed(9)]).toEqual([true, false])
  pump.edit({ reviewed: true })
  saveEvent(workspace, { assetId, kind: 'repair', time: pump.now() })
  expect([isStillReviewed(), isStillReviewed(9)]).toEqual([true, false])
})

describe('the engineer’s words', () => {
  const remove = ({ workspace, assetId }, ids) => deleteMeasurements(workspace, assetId, ids)

  test('outlast the case’s readings, and return with them', () => {
    const pump = pumpWith()
    expect(hasOwnRecords(pump.workspace, pump.assetId)).toBe(false)
    pump.edit({ diagnosis: 'Dirty fan' })
    // So undoing the import that made the asset keeps it.
    expect(hasOwnRecords(pump.workspace, pump.assetId)).toBe(true)
    pump.graded(remove(pump, pump.ids.splice(-2)))
    expect(pump.cases()).toMatchObject([
      { ending: 'withdrawn', awaitsOutcome: true, diagnosis: 'Dirty fan' },
    ])
    pump.read(...RAISED)
    expect(pump.cases()).toMatchObject([{ number: 1, status: 'open', diagnosis: 'Dirty fan' }])
  })

  test('do not move to a later problem that is graded with their readings’ removal', () => {
    const pump = pumpWith()
    pump.edit({ diagnosis: 'Dirty fan' })
    remove(pump, pump.ids.slice(-2))
    pump.read(1, 1, ...RAISED)
    expect(pump.cases()).toMatchObject([
      { number: 2, status: 'open', diagnosis: null },
      { number: 1, ending: 'withdrawn', diagnosis: 'Dirty fan' },
    ])
  })

  test('follow readings whose time is corrected', () => {
    const pump = pumpWith()
    pump.edit({ diagnosis: 'Dirty fan' })
    for (const table of ['measurements', 'overall_values'])
      pump.workspace.sql(`UPDATE ${table} SET time = time + 9e9`).run()
    pump.graded()
    expect(pump.cases()).toMatchObject([{ number: 1, status: 'open', diagnosis: 'Dirty fan' }])
  })

  test('stay on the case that lives on when two prove to be one', () => {
    const pump = pumpWith([...HEALTHY, ...RAISED, 1, 1, 1])
    pump.edit({ workOrder: 'WO-1' })
    pump.read(...RAISED)
    pump.graded(remove(pump, pump.ids.slice(7, 10)))
    expect(pump.cases()).toMatchObject([
      { number: 1, status: 'open', workOrder: 'WO-1' },
      { number: 2, ending: 'withdrawn', awaitsOutcome: false },
    ])
  })
})

test('whatever is done, a raised machine has an open case or a repair to check', () => {
  const { machine } = casePlant()
  const closings = [{}, { outcome: 'confirmed' }, REPAIRED]
  const steps = fc.array(fc.constantFrom(1, 3, 3, 9, ...closings, 'reopen'), { maxLength: 8 })
  let count = 0
  const holds = fc.property(steps, (all) => {
    const pump = machine(`Pump ${++count}`)
    pump.edit({ diagnosis: 'First' })
    const { number } = pump.current()
    for (const step of all) {
      const act = { number: pump.read, string: pump.reopen, object: pump.close }[typeof step]
      onUserError(
        () => act(step),
        () => {},
      )
      const { level, action } = pump.verdict()
      const pending = pump.cases().filter((one) => one.status === 'open' || one.awaitsCheck)
      if (level && !/^Measure again/.test(action)) expect(pending).toHaveLength(1)
      const written = pump.cases().filter(({ diagnosis }) => diagnosis)
      expect(written.map((one) => one.number)).toEqual([number])
    }
  })
  fc.assert(holds, { numRuns: 30, seed: 14 })
})
