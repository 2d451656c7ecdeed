import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { toCsv } from '../../../src-main/reports/csv.ts'
import { toXlsx } from '../../../src-main/reports/xlsx.ts'
import { readWorkOrders } from '../../../src-main/workflows/cases/work-orders.ts'
import { exportWorkList } from '../../../src-main/workflows/export/export-work-list.ts'
import { casePlant, HEALTHY } from '../../support/cases.ts'
import { writeFile } from '../../support/write-files.ts'

function plant() {
  const { context, machine } = casePlant()
  const pump = machine('=1+1', undefined, { tag: '00123', criticality: 'low' })
  const fan = machine('Fan', undefined, { tag: 'F-2', criticality: 'high' })
  machine('Mill', HEALTHY, { tag: 'M-3' })
  const file = async (format) =>
    Buffer.from((await exportWorkList(context, { format })).bytes, 'base64')
  return {
    pump,
    fan,
    file,
    rows: async () =>
      Papa.parse((await file('csv')).toString(), { header: true, skipEmptyLines: true }).data,
    read: (content) => readWorkOrders(context, { path: writeFile('orders', content) }),
  }
}

const matching = (pattern) => expect.stringMatching(pattern)
const reasons = ({ rejected }) => rejected.map(({ line, reason }) => `${line} ${reason}`)

test('a machine in doubt is on the work list, which still reads back', async () => {
  const { context, machine } = casePlant()
  machine('Crusher', [14, 14, 14])
  const file = Buffer.from((await exportWorkList(context, { format: 'csv' })).bytes, 'base64')
  expect(Papa.parse(file.toString(), { header: true, skipEmptyLines: true }).data).toMatchObject([
    { case: '', asset: 'Crusher', level: 'In doubt', problem: matching(/zone D/) },
  ])
  expect(await readWorkOrders(context, { path: writeFile('orders', file) })).toMatchObject({
    updated: [],
    rejected: [],
  })
})

test('the work list has the most critical first, with the engineer’s words as text', async () => {
  const { pump, rows } = plant()
  pump.edit({ diagnosis: '=HYPERLINK("x")\nsecond line', workOrder: '0042' })
  const [first, second] = await rows()
  expect(first).toMatchObject({ tag: 'F-2', criticality: 'high', diagnosis: first.problem })
  expect(second).toMatchObject({
    case: '1',
    asset: "'=1+1",
    tag: '00123',
    diagnosis: `'=HYPERLINK("x")\nsecond line`,
    progress: 'Work ordered',
    'work order': '0042',
  })
})

test('every row is counted, and a planner’s note goes into the history once', async () => {
  const { pump, rows, read } = plant()
  pump.close({ outcome: 'confirmed', note: 'Seen\nby strobe' })
  const [fan, own] = await rows()
  expect(await read(toCsv([fan, own]))).toMatchObject({ updated: [], unchanged: 2 })
  const noted = toCsv([{ ...fan, note: 'Aligned by Jürgen' }, own])
  expect(await read(noted)).toMatchObject({
    updated: [{ number: 2, progress: 'new', note: 'Aligned by Jürgen' }],
    unchanged: 1,
  })
  expect(await read(noted)).toMatchObject({ updated: [], unchanged: 2 })
})

test('any order number survives the way back, and an untouched list changes nothing', async () => {
  const { pump, file, rows, read } = plant()
  const orders = fc.uniqueArray(fc.stringMatching(/^[0=+@-]?[1-9][\w,;"=+/é]{1,8}$/), {
    minLength: 6,
    maxLength: 6,
    selector: (order) => order.toLowerCase().replace(/^0/, ''),
  })
  const [list] = fc.sample(orders, { numRuns: 1, seed: 14 })
  for (const [at, order] of [...list, '=1+1', '007'].entries()) {
    const filled = (await rows()).map((row) => ({
      ...row,
      'work order': row.case === '1' ? order : '',
    }))
    const result = await read(at % 2 ? toCsv(filled) : await toXlsx('Cases', filled))
    expect([result.rejected, pump.current().workOrder]).toEqual([[], order])
    for (const format of ['csv', 'xlsx'])
      expect(await read(await file(format))).toMatchObject({ updated: [], rejected: [] })
  }
})

test('a maintenance system’s export is matched by tag, and its bad rows are named', async () => {
  const { pump, fan, read } = plant()
  const result = await read(
    [
      'Open work, week 2',
      'WONUM;ASSETNUM;DESCRIPTION;STATUS',
      '5001;123;Balance the rotor;INPRG',
      '5002;f-2;Clean it;COMP',
      '5003;M-3;Grease;APPR',
      '5004;X-9;Paint;APPR',
      '4,7E+11;F-2;Spoilt;APPR',
    ].join('\r\n'),
  )
  expect(pump.current()).toMatchObject({ workOrder: '5001', progress: 'ordered' })
  expect(fan.current()).toMatchObject({ workOrder: '5002', progress: 'done', status: 'open' })
  expect(reasons(result)).toEqual(
    [/^5 "M-3" has no open case/, /^6 No asset has/, /^7 .*spoilt/].map(matching),
  )

  const later = await read('Order,Tag,Status\n5001,,Cancelled\n6000,F-2,\n5002,F-2,not completed')
  expect(pump.current()).toMatchObject({ workOrder: null, progress: 'accepted' })
  expect(reasons(later)).toEqual([expect.stringMatching(/^3 Case 2 has work order "5002" already/)])
  expect(later.notes).toEqual([expect.stringMatching(/"not completed" is not known/)])
})

test('a row is not applied to a case that it may not be of', async () => {
  const { pump, fan, read } = plant()
  const foreign = (await plant().rows()).map((row) => ({ ...row, 'work order': '9' }))
  expect(reasons(await read(toCsv(foreign)))).toEqual(
    Array(2).fill(expect.stringMatching(/not this workspace’s/)),
  )
  const result = await read('case,asset,work order\n1,Fan,7\n8,Fan,7\none,,7\n2,,7\n2,Fan,8')
  expect(reasons(result)).toEqual(
    [/is of "=1\+1", not of "Fan"/, /no case 8/, /not a case’s number/, /Line 6/, /Line 5/].map(
      matching,
    ),
  )
  expect([pump.current().workOrder, fan.current().workOrder]).toEqual([null, null])
  await expect(read('case,asset\n1,Fan')).rejects.toThrow(/no column headed "work order"/)
})

test('an old list sets no case back, and does not call a failed repair done', async () => {
  const { pump, fan, read } = plant()
  pump.edit({ workOrder: 'A' })
  pump.edit({ workOrder: '0042', progress: 'done' })
  fan.edit({ workOrder: 'B' })
  fan.close({ outcome: 'confirmed', repaired: true })
  fan.read(3)
  const result = await read('case,work order,status\n1,A,\n1,42,new\n1,,accepted\n2,B,closed')
  expect(result).toMatchObject({ updated: [], unchanged: 3 })
  expect(reasons(result)).toEqual([expect.stringMatching(/^2 "A" is an earlier work order/)])
})
