import { expect, test } from 'vitest'
import { ensureAsset } from '../../../src-main/history/assets.ts'
import { listRegister } from '../../../src-main/history/register.ts'
import { toXlsx } from '../../../src-main/reports/xlsx.ts'
import { BEARINGS } from '../../../src-main/vocabulary.ts'
import { mountingsOf } from '../../../src-main/workflows/set-up/mounting.ts'
import { registerBench } from './bench.ts'

const refusals = ({ rejected }) => rejected.map(({ line, reason }) => `${line}: ${reason}`)
const saying = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern))

test('a register reads the same however a spreadsheet saves it', async () => {
  const { load, plant, empty } = registerBench()
  await load([
    'asset,area,tag,rpm,class,power (kW),serial',
    'Pümp 1,Hall,007,1480.5,medium-rigid,7.5,0042',
  ])
  const clean = plant()
  expect(clean).toMatchObject([
    { name: 'Pümp 1', tag: '007', rpm: 1480.5, nameplate: { powerKw: 7.5, serial: '0042' } },
  ])
  const german = [
    'Plant register;;;;;;',
    '',
    'Equipment Name;LOCATION;Equipment No.;Speed;ISO class;Power;S/N',
    ';;;[1/min];;kW;',
    ' Pümp  1 ;Hall;007;1.480,5;Medium Rigid;7,5;0042',
    '-----;;;;;;',
    'Total: 1 machine;;;;;;',
  ].join('\r\n')
  const row = {
    AssetName: 'Pümp 1',
    area: 'Hall',
    'Tag #': '007',
    RPM: 1480.5,
    class: 'group 2 rigid',
    kW: 7.5,
    serial_no: '0042',
  }
  const saved = [
    Buffer.from(german, 'latin1'),
    Buffer.from(`\ufeff${german}`, 'utf16le'),
    await toXlsx('Sheet1', [row]),
  ]
  for (const content of saved) {
    empty()
    expect((await load(content)).rejected).toEqual([])
    expect(plant()).toEqual(clean)
  }
})

test('each bad row is named with its line, and the rest is stored', async () => {
  const { load, plant } = registerBench()
  const outcome = await load([
    'asset,tag,rpm,class,template,area',
    'A,T1,1480,small,,',
    'a,,990,,,',
    'B,t1,,,,',
    'C,,fast,,,',
    'D,,,huge,,',
    '"E,,,,,',
    ',,1480,,,',
    'F,,,,gearbox,',
    'G,,1,480,,,',
    'H,,-5,,,',
    'I,,,,,"Hall, north"',
  ])
  expect(refusals(outcome)).toEqual(
    saying(
      /^3: The same asset is on line 2/,
      /^4: The tag "t1" is also on line 2/,
      /^5: rpm: "fast" is not a number/,
      /^6: class: "huge" is not an ISO class/,
      /^7: .* stray quotation mark/,
      /^8: The row names no asset/,
      /^9: .* needs the gears’ teeth/,
      /^10: .* more cells than the header/,
      /^11: rpm: -5 is not above 0/,
    ),
  )
  expect(plant()).toMatchObject([
    { name: 'A', rpm: 1480 },
    { name: 'I', area: 'Hall, north' },
  ])
})

test('a speed is read in thousands only where the table proves it, and never as a thousandth', async () => {
  const { load, entry } = registerBench()
  const rows = ['asset;rpm;amps', 'A;1,480;', 'B;1.480;']
  expect(refusals(await load(rows))).toEqual(
    saying(/could mean 1480 or 1.48/, /could mean 1480 or 1.48/),
  )
  expect(refusals(await load([...rows, 'C;1,48E+03;10,5']))).toEqual(saying(/^2: .*could mean/))
  expect([entry('B').rpm, entry('C').rpm]).toEqual([1480, 1480])
  const converted = await toXlsx('Sheet1', [
    { asset: 'D', rpm: 1.48 },
    { asset: 'Kiln', rpm: '1.48 rpm' },
  ])
  expect(refusals(await load(converted))).toEqual(saying(/^2: .*could mean 1480 or 1.48/))
  expect(entry('Kiln').rpm).toBe(1.48)
  expect(refusals(await load(['asset,Speed (Hz)', 'E,25']))).toEqual(
    saying(/not one number in rpm/),
  )
})

test('no unit or ranking is guessed, and what is passed over is said', async () => {
  const { load, entry } = registerBench()
  const { notes } = await load(['asset,power,criticality,colour', 'A,75,1,red', 'B,10 hp,B,'])
  expect(notes).toEqual(
    saying(/"colour"/, /^A: A criticality in figures/, /^A: A power without a unit/),
  )
  expect(entry('A')).toMatchObject({ criticality: null, nameplate: { powerKw: null } })
  expect(entry('B')).toMatchObject({ criticality: 'medium', nameplate: { powerKw: 7.457 } })
})

test('an empty cell changes nothing, (none) clears, and only what was previewed is stored', async () => {
  const { load, entry } = registerBench()
  await load(['asset,area,rpm,twins,interval,template', 'Pump,Hall,1480,Pumps,2 weeks,pump'])
  const before = entry('Pump')
  const rows = ['asset,area,rpm,twins,sensors', 'PUMP,,2960,(none),n/a']
  const preview = await load(rows, { dryRun: true })
  expect(preview.assets[0].changes).toEqual([
    { field: 'rpm', from: '1480', to: '2960' },
    { field: 'twins', from: 'Pumps', to: null },
  ])
  const previewed = preview.digest
  await expect(load(['asset,rpm', 'Pump,990'], { previewed })).rejects.toThrow(/since the preview/)
  expect(entry('Pump')).toEqual(before)
  await load(rows, { previewed })
  expect(entry('Pump')).toEqual({ ...before, everyDays: 14, rpm: 2960, twins: null })
})

test('a known tag under a new name makes no second machine', async () => {
  const { load, plant, idOf } = registerBench()
  await load(['asset,tag', 'Pump,P-1'])
  const id = idOf('Pump')
  const rows = ['asset,tag', 'Feed pump,p-1']
  expect(refusals(await load(rows))).toEqual(saying(/belongs to "Pump"/))
  await load(rows, { renames: true })
  await load(['tag,rpm', 'P-1,990'])
  expect(plant()).toMatchObject([{ name: 'Feed pump', rpm: 990 }])
  expect(idOf('Feed pump')).toBe(id)
})

test('a bearing that the catalogue lacks keeps its designation, and gets no frequencies', async () => {
  const { load, workspace, idOf, entry } = registerBench()
  const { notes } = await load([
    'asset,template,bearing,Pump DE bearing',
    'A,pump,6205,6310-2Z/C3',
    'B,,6310-2Z/C3,',
  ])
  expect(notes).toEqual(saying(/^A and 1 more: .*6310-2Z\/C3 .* fault frequencies are not known/))
  const ordersAt = (asset, sensor) => mountingsOf(workspace, idOf(asset))(sensor).faultOrders
  expect([ordersAt('A', 'M1H'), ordersAt('A', 'P1V'), ordersAt('B', 'any')]).toEqual([
    BEARINGS['6205'],
    null,
    null,
  ])
  await load(['asset,bpfo,bpfi,bsf,ftf', 'B,3.048,4.952,1.981,0.381'])
  expect((await load(['asset,bearing', 'B,6310-2Z/C3'])).unchanged).toBe(1)
  expect(entry('B').machine.bearing).toEqual({
    designation: '6310-2Z/C3',
    orders: { bpfo: 3.048, bpfi: 4.952, bsf: 1.981, ftf: 0.381 },
  })
  expect(listRegister(workspace)).toMatchObject([
    { bearings: ['6205', '6310-2Z/C3'], hasUnknownBearing: true, points: 10 },
    { bearings: ['6310-2Z/C3'], hasUnknownBearing: false, points: 0 },
  ])
})

test('the example imports, and its templates put each point on its own shaft', async () => {
  const { load, exported, workspace, idOf } = registerBench()
  expect(await load(await exported('xlsx', true))).toMatchObject({ created: 4, rejected: [] })
  const [belt, gearbox] = ['belt drive', 'gearbox'].map((name) =>
    mountingsOf(workspace, idOf(`Example ${name}`)),
  )
  expect(belt('M2A')).toMatchObject({ direction: 'axial', shaftRatio: 1, faultOrders: null })
  expect(belt('F1H')).toMatchObject({ direction: 'horizontal', shaftRatio: 0.5 })
  expect(gearbox('G2V').shaftRatio).toBeCloseTo((23 * 19) / (67 * 81))
})

test('an asset may have a row for each point, if they agree on the rest', async () => {
  const { load, entry } = registerBench()
  const outcome = await load([
    'machine,rpm,point,direction',
    'Fan,990,DE,H',
    'Fan,,NDE,axial',
    'Fan,1480,Foot,V',
  ])
  expect(refusals(outcome)).toEqual(saying(/^4: .*line 2, with another value for "rpm"/))
  expect(entry('Fan').machine.placements).toMatchObject([
    { sensor: 'DE', direction: 'horizontal' },
    { sensor: 'NDE', direction: 'axial' },
  ])
})

test('a real machine’s row does not land on a simulated namesake', async () => {
  const { load, workspace } = registerBench()
  ensureAsset(workspace, 'Pump 1', true)
  expect(refusals(await load(['asset,rpm', 'Pump 1,990']))).toEqual(saying(/is simulated/))
  await expect(load(['file,rpm', 'a.wav,990'])).rejects.toThrow(/no column headed "asset"/)
})
