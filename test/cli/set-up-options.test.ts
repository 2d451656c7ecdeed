import { Command } from 'commander'
import { expect, test } from 'vitest'
import { setUpFrom, withSetUp } from '../../src-main/cli/set-up-options.ts'
import { settingsFrom } from '../../src-main/cli/settings-options.ts'
import { BEARINGS, PLAIN_SET_UP } from '../../src-main/vocabulary.ts'

const optionsOf = (line) => withSetUp(new Command()).parse(line.split(' '), { from: 'user' }).opts()
const after = (...lines) =>
  lines.reduce((setUp, line) => setUpFrom(optionsOf(line), setUp), PLAIN_SET_UP)

test('each command changes only what it gives', () => {
  const setUp = after(
    '--rename Fan --area Roof --machine small --limits 1,2,3 --bearing 6205',
    '--gear out=lay:20/80 --belt lay=input:100/250 --tachometer key --pulses 2',
    '--sensor far --shaft out --bearing UER204',
    '--sensor FAR --direction axial',
  )
  expect(setUp).toMatchObject({ name: 'Fan', area: 'Roof', zoneLimits: [1, 2, 3] })
  expect(setUp.machine).toMatchObject({
    bearing: { name: '6205' },
    shafts: [
      { name: 'input' },
      { name: 'lay' },
      { drive: { from: 'lay', by: 'gear', driver: 20, driven: 80 } },
    ],
    placements: [{ sensor: 'far', shaft: 'out', direction: 'axial', bearing: { name: 'UER204' } }],
    tachometer: { sensor: 'key', pulsesPerTurn: 2 },
  })
})

test('an empty value clears, and another class drops the edited limits', () => {
  const stated = '--area Roof --machine small --limits 1,2,3 --tachometer key --gear out=input:1/2'
  const cleared = after(stated, '--area= --limits= --tachometer= --remove-shaft out')
  expect(cleared).toEqual({ ...PLAIN_SET_UP, machineClass: 'small' })
  expect(after(stated, '--machine large-rigid').zoneLimits).toBeNull()
})

test('typed geometry gives an import its orders', () => {
  expect(settingsFrom(optionsOf('--geometry 9,7.94,39.04,0')).faultOrders).toEqual(BEARINGS['6205'])
})

test.for([
  ['--gear 23/67', /Write it like/],
  ['--limits 1,2', /needs three numbers/],
  ['--geometry 9,7.94,1.537,0', /No bearing has/],
  ['--direction axial', /Name it with --sensor/],
  ['--pulses 2', /--tachometer/],
  ['--remove-shaft out', /no shaft named "out"/],
])('%s is refused with a remedy', ([line, words]) => {
  expect(() => after(line)).toThrow(words)
})

test('a template’s points go on the drive that is given with it', () => {
  const { machine } = after('--template belt-drive --belt fan=input:140/280')
  expect(machine.placements.at(-1)).toMatchObject({ sensor: 'F2V', shaft: 'fan', end: 'non-drive' })
  expect(() => after('--template gearbox')).toThrow(/needs the gears’ teeth/)
})

test('a designation keeps the figures that follow it, until another replaces it', () => {
  const lines = ['--tag P-1 --kw 7,5 --designation 6310', '--orders 3.05,4.95,1.98,0.38']
  expect(after(...lines)).toMatchObject({
    tag: 'P-1',
    nameplate: { powerKw: 7.5 },
    machine: { bearing: { designation: '6310', orders: { bpfo: 3.05 } } },
  })
  expect(after(...lines, '--designation 6312').machine.bearing).toEqual({ designation: '6312' })
})
