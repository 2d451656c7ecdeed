import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { activeAlarms, alarmsBetween } from '../../src-main/history/alarms.ts'
import { listCases } from '../../src-main/history/cases.ts'
import { getAsset, lastImport, listSensors } from '../../src-main/history/assets.ts'
import { currentClustering, currentLabels } from '../../src-main/history/labels.ts'
import { shareAsset } from '../../src-main/history/locks.ts'
import { listOtherReadings } from '../../src-main/history/measurements.ts'
import { listRejections } from '../../src-main/history/rejected-files.ts'
import { updateHealth } from '../../src-main/workflows/health/update.ts'
import { storedSummary } from '../../src-main/workflows/health/stored.ts'
import {
  correctImport,
  describeCorrection,
} from '../../src-main/workflows/correct/correct-import.ts'
import { undoImport } from '../../src-main/workflows/correct/undo-import.ts'
import { clusterAsset } from '../../src-main/workflows/label/cluster.ts'
import { correctLabels } from '../../src-main/workflows/label/label.ts'
import { renameSensor } from '../../src-main/workflows/correct/rename-sensor.ts'
import { saveSetUp, setUpOf } from '../../src-main/workflows/set-up/set-up.ts'
import { importer, thermalPng } from '../support/importing.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

let serial = 0

/** One folder, so that undated files sort in the order in which they were made. */
const records = scratchFolder()

/** A 25 Hz tone at 2,000 Hz, with no unit or rate, and unlike every other. */
function record(amplitude = 0.05, name = `${++serial}.csv`, folder = records) {
  const phase = ++serial
  const hiss = (at) => (43758.5453 * Math.sin(at * 12.9898 + phase * 78.233)) % 1
  const samples = Array.from({ length: 2000 }, (_, at) =>
    (amplitude * (Math.sin((Math.PI * at) / 40 + phase) + 0.2 * hiss(at))).toFixed(6),
  )
  return writeFile(name, `x\n${samples.join('\n')}\n`, folder)
}

const manifestOf = (rows) => ({
  manifest: writeFile(
    'manifest.csv',
    ['file,sensor,time,unit,rate,rpm,level']
      .concat(
        rows.map(
          ({ file, sensor = 'drive', time = '', unit = 'g', rate = 2000, rpm = '', level = '' }) =>
            [file, sensor, time, unit, rate, rpm, level].join(),
        ),
      )
      .join('\n'),
  ),
})

const as = (unit = 'g', rateHz = 2000, name = 'drive') => ({
  rateHz,
  channels: [{ source: 'x', name, kind: 'vibration', unit }],
})

const monthly = (month, minute = 0) =>
  `2025-${String(month).padStart(2, '0')}-03T10:${String(minute).padStart(2, '0')}:00Z`

const near = (value) => value && Number(value.toPrecision(4))

/** All that a user sees of the readings, without ids. */
function contents({ workspace, measurements }) {
  const others = listOtherReadings(workspace, 1)
  const byName = (a, b) => a.join().localeCompare(b.join())
  expect(workspace.sql('PRAGMA foreign_key_check').all()).toEqual([])
  return {
    level: storedSummary(workspace, 1).summary.verdict.level,
    alarms: activeAlarms(workspace, 1).map(({ severity, message }) => [severity, message]),
    cases: listCases(workspace, 1)
      .filter(({ status }) => status === 'open')
      .map(({ sensor, level, openedAt, since, dueBy }) => [sensor, level, openedAt, since, dueBy]),
    sensors: listSensors(workspace, 1)
      .map(({ name }) => name)
      .sort(),
    measurements: measurements().map(({ id, time, spaced, rpm, waveforms }) => ({
      ...{ time, spaced, rpm },
      waveforms: waveforms
        .map((one) => [one.sensor, one.time, one.rpm, one.rateHz, near(one.velocityRms)])
        .sort(byName),
      values: (others.get(id)?.values ?? [])
        .map((one) => [one.sensor, one.indicator, one.time, near(one.value)])
        .sort(byName),
    })),
  }
}

async function importedAs(...requests) {
  const app = importer()
  for (const request of requests) expect((await app.run(request)).rejected).toEqual([])
  return app
}

const settings = { machineClass: 'medium-rigid' }

test('a route with any mistakes, once corrected, equals the route stated rightly', async () => {
  const right = [1, 2, 3, 4].flatMap((month) =>
    ['drive', 'fan'].map((sensor, at) => ({
      ...{ sensor, time: monthly(month, 2 * at), rpm: 1500 },
      file: record(month === 4 && at === 0 ? 0.3 : 0.02),
    })),
  )
  const wanted = contents(await importedAs({ ...manifestOf(right), settings }))
  expect(wanted.level).toBe(3)
  const mistake = fc.record(
    {
      sensor: fc.constantFrom('other'),
      time: fc.constantFrom('2062-01-01T00:00:00Z', '2024-06-01T00:00:00Z', monthly(2, 20), ''),
      unit: fc.constantFrom('m/s2', 'mg'),
      rate: fc.constant(20_000),
      rpm: fc.constantFrom(150, ''),
    },
    { requiredKeys: [] },
  )
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.option(mistake, { freq: 2 }), { minLength: 8, maxLength: 8 }),
      async (mistakes) => {
        // Rows of one moment would be one recording.
        const apart = (time, at) => time && time.replace(/:00Z$/, `:0${at}Z`)
        const wrong = right.map((row, at) => ({
          ...row,
          ...mistakes[at],
          ...(mistakes[at]?.time && { time: apart(mistakes[at].time, at) }),
        }))
        const app = await importedAs(
          { ...manifestOf(wrong), settings },
          { ...manifestOf(right), corrects: true },
        )
        expect(contents(app)).toEqual(wanted)
      },
    ),
    { seed: 13, numRuns: 25 },
  )
})

test('importing again says what differs, and changes nothing until it is told to', async () => {
  const [file, other] = [record(), record()]
  const app = await importedAs(
    manifestOf([
      { file, time: monthly(1) },
      { file: other, time: monthly(2) },
    ]),
  )
  const before = contents(app)
  const again = manifestOf([
    { file, time: monthly(3) },
    { file: other, time: monthly(2), rate: 4000 },
  ])
  const summary = await app.run(again)
  expect(summary).toMatchObject({
    duplicates: 1,
    differing: 2,
    corrected: 0,
    rejected: [{ file: other }],
  })
  expect(summary.notes.join()).toMatch(/from 2000 Hz to 4000 Hz.*from 3 Jan 2025.* to 3 Mar 2025/)
  expect(contents(app)).toEqual(before)
  expect(listRejections(app.workspace)).toMatchObject([
    { file: other, reason: /stored at 2000 Hz/ },
  ])
  expect(await app.run({ ...again, corrects: true })).toMatchObject({
    differing: 0,
    corrected: 2,
    rejected: [],
  })
  expect(listRejections(app.workspace)).toEqual([])
})

test('a correction keeps the labels, clusters again, and is offered at the next import', async () => {
  const paths = Array.from({ length: 30 }, (_, at) => record(at < 25 ? 0.02 : 0.3))
  const startTime = Date.UTC(2025, 0, 1)
  const right = {
    paths,
    startTime,
    intervalSeconds: 86_400,
    reading: as(),
    settings: { ...settings, rpm: 1500 },
  }
  const app = await importedAs({
    ...right,
    startTime: Date.UTC(2024, 0, 1),
    intervalSeconds: 60,
    reading: as('mm/s', 20, 'drvie'),
    settings: { ...settings, rpm: 150 },
  })
  const { workspace, context } = app
  correctLabels(workspace, 1, [3], { field: 'level', value: 1 })
  clusterAsset(workspace, { assetId: 1, method: 'plain' })
  const request = {
    importId: 1,
    channels: [{ sensor: 'drvie', name: 'drive', unit: 'g', rateHz: 2000 }],
    rpm: 1500,
    startTime,
    intervalSeconds: 86_400,
  }
  const before = contents(app)
  expect(describeCorrection(context, request).sentences.join(' ')).toMatch(
    /unit of 30 readings, from mm.s to g.*Keeps your labels.*Check the level that you gave 1 measurement /,
  )
  expect(contents(app)).toEqual(before)

  await correctImport(context, request)
  expect(contents(app)).toEqual(contents(await importedAs(right)))
  expect(currentLabels(workspace, 1).get(3)).toMatchObject({ level: 1, levelOrigin: 'engineer' })
  expect(currentClustering(workspace, 1)).toMatchObject({ sensors: ['drive'], unit: 'g' })
  expect(lastImport(workspace, 1)).toEqual({ reading: as(), intervalSeconds: 86_400 })
  expect(getAsset(workspace, 1).rpm).toBe(1500)
  await expect(correctImport(context, request)).rejects.toThrow(/no sensor named "drvie"/)
})

test('two sensors that were mixed up on one round change places', async () => {
  const rounds = [1, 2].map((month) =>
    ['drive', 'fan'].map((sensor, at) => ({
      sensor,
      time: monthly(month, at),
      file: record(0.02 + 0.1 * at),
    })),
  )
  const mixed = rounds[1].map((row, at) => ({ ...row, sensor: rounds[1][1 - at].sensor }))
  const app = await importedAs(manifestOf(rounds[0]), manifestOf(mixed))
  const before = contents(app)
  const channels = [
    { sensor: 'drive', name: 'fan' },
    { sensor: 'fan', name: 'drive' },
  ]
  await expect(
    correctImport(app.context, { importId: 2, channels: [channels[0]] }),
  ).rejects.toThrow(/two readings/)
  expect(contents(app)).toEqual(before)
  await correctImport(app.context, { importId: 2, channels })
  expect(contents(app)).toEqual(contents(await importedAs(...rounds.map(manifestOf))))
})

test('one file’s date is corrected, and it joins its visit with its label', async () => {
  const rows = [
    { file: record(), time: monthly(1) },
    { file: record(0.05, 'late.csv'), sensor: 'fan', time: monthly(1, 5) },
    { file: record(), time: monthly(2) },
  ]
  const app = await importedAs(
    manifestOf(rows.with(1, { ...rows[1], time: '2062-01-03T10:05:00Z' })),
  )
  correctLabels(app.workspace, 1, [2], { field: 'level', value: 2 })
  await correctImport(app.context, {
    importId: 1,
    file: 'LATE.csv',
    startTime: Date.parse(rows[1].time),
  })
  expect(contents(app).measurements).toEqual(
    contents(await importedAs(manifestOf(rows))).measurements,
  )
  expect(currentLabels(app.workspace, 1).get(app.measurements()[0].id).level).toBe(2)
})

const log = (name, unit, rows) => ({
  paths: [
    writeFile('log.csv', `Time,${name} (${unit})\n${rows.map((row) => row.join()).join('\n')}`),
  ],
})

test('a log’s unit and order of day and month are corrected beside another log', async () => {
  const days = (form) => [1, 2, 3, 4].map((day) => [`${form(day)} 10:00`, day / 10])
  const [right, wrong] = [days((day) => `2025-02-0${day}`), days((day) => `2025-0${day}-02`)]
  const other = log('oil', '°C', right)
  const app = await importedAs(other, log('drive', 'mg', wrong))
  await correctImport(app.context, {
    importId: 2,
    swapsDayAndMonth: true,
    channels: [{ unit: 'in/s' }],
  })
  expect(contents(app)).toEqual(contents(await importedAs(other, log('drive', 'in/s', right))))
  await correctImport(app.context, { importId: 1, channels: [{ unit: '°F' }] })
  expect(contents(app).measurements[0].values[1][3]).toBeCloseTo(-17.72, 2)
  expect(undoImport(app.context, { importId: 2 })).toMatchObject({ reduced: 4 })
  expect(app.count('overall_values')).toBe(4)
})

test('made-up times stay in order when an earlier import’s interval or rate changes', async () => {
  const spaced = (count) => ({
    paths: Array.from({ length: count }, () => record()),
    reading: as(),
    intervalSeconds: 60,
  })
  const app = await importedAs(spaced(3), spaced(2))
  const ids = app.measurements().map(({ id }) => id)
  await correctImport(app.context, { importId: 1, intervalSeconds: 3600 })
  const [first, ...rest] = app.measurements()
  expect([first, ...rest].map(({ id }) => id)).toEqual(ids)
  expect(rest.map(({ time }) => (time - first.time) / 1000)).toEqual([3600, 7200, 7260, 7320])

  const split = await importedAs({
    paths: [record(), record()],
    reading: { ...as(), splitSeconds: 0.5 },
  })
  await correctImport(split.context, { importId: 1, channels: [{ rateHz: 200 }] })
  const pieces = split.measurements()
  expect(pieces.map(({ time }) => time - pieces[0].time)).toEqual([0, 5000, 10_000, 15_000])
  expect(pieces[1].file).toMatch(/\(5–10 s\)$/)
})

test('a sensor is renamed with all that names it, and merged where it is the same', async () => {
  const app = await importedAs(
    {
      paths: [record(), record(), record(), record(0.2)],
      reading: as('g', 2000, 'DE'),
      startTime: Date.UTC(2025, 0),
      intervalSeconds: 86_400,
    },
    manifestOf([{ file: record(0.5), sensor: 'drive end', time: monthly(2), unit: 'm/s2' }]),
    { paths: [writeFile('a.png', thermalPng(30))], reading: { frames: { kelvinPerCount: 0.01 } } },
  )
  const { workspace, context } = app
  const setUp = setUpOf(workspace, 1)
  const placement = {
    sensor: 'de',
    direction: 'axial',
    shaft: setUp.machine.shafts[0].name,
    bearing: null,
  }
  saveSetUp(workspace, 1, { ...setUp, machine: { ...setUp.machine, placements: [placement] } })
  const rename = (sensor, name, merges) =>
    renameSensor(context, { assetId: 1, sensor, name, merges })
  const velocities = () =>
    contents(app).measurements.flatMap(({ waveforms }) => waveforms.map((one) => one[4]))
  const before = velocities()

  await rename('de', 'motor')
  await expect(rename('motor', 'Drive End')).rejects.toThrow(/already has a sensor/)
  await expect(rename('motor', 'camera', true)).rejects.toThrow(/measures thermal/)
  await expect(rename('camera', 'motor', true)).rejects.toThrow(/not a camera/)
  await rename('motor', 'Drive End', true)
  expect(contents(app).sensors).toEqual(['camera', 'drive end'])
  expect(velocities()).toEqual(before)
  expect(setUpOf(workspace, 1).machine.placements).toEqual([{ ...placement, sensor: 'drive end' }])

  using lock = shareAsset(workspace, 1)
  await expect(rename('camera', 'FLIR')).rejects.toThrow(/other work/)
})

test('logs that overlap under two names merge into one history', async () => {
  const rows = [1, 2, 3].map((month) => [monthly(month), month])
  const app = await importedAs(
    log('DE', 'mm/s', rows.slice(0, 2)),
    log('drive', 'mm/s', rows.slice(1)),
  )
  await renameSensor(app.context, { assetId: 1, sensor: 'DE', name: 'drive', merges: true })
  expect(contents(app)).toEqual(contents(await importedAs(log('drive', 'mm/s', rows))))
})

test('a speed that was typed follows the set-up, and no other does', async () => {
  const typed = (month, rpm, own) => ({
    ...manifestOf([{ file: record(), time: monthly(month), rpm: own }]),
    settings: { rpm },
  })
  const app = await importedAs(typed(1, 1200), typed(2, 1500), typed(3, 1500, 1500), typed(4, 1500))
  const speedsAt = (rpm) => {
    saveSetUp(app.workspace, 1, { ...setUpOf(app.workspace, 1), rpm })
    return app.measurements().map((one) => one.waveforms[0].rpm)
  }
  expect(speedsAt(1480)).toEqual([1200, 1480, 1500, 1480])
  expect(speedsAt(null)).toEqual([1200, null, 1500, null])
})

test('a remembered interval spaces the undated files alone', async () => {
  const folder = scratchFolder()
  record(0.05, 'a.csv', folder)
  record(0.05, 'b_20250301_100000Z.csv', folder)
  const app = await importedAs({
    paths: [folder],
    reading: as(),
    intervalSeconds: 600,
    keepDates: true,
  })
  expect(app.measurements()).toMatchObject([
    { time: Date.UTC(2025, 2, 1, 10), spaced: false },
    { spaced: true },
  ])
})

test.each([
  ['first', [0, 1]],
  ['last', [1, 0]],
])(
  'a file that was cut off is stored once and whole, when the cut copy comes %s',
  async (_, order) => {
    const whole = record(0.05, 'run.csv')
    const cut = writeFile(
      'run.csv',
      readFileSync(whole, 'utf8').split('\n').slice(0, 700).join('\n') + '\n',
    )
    const app = await importedAs(
      ...order.map((at) => ({ paths: [[cut, whole][at]], reading: as() })),
    )
    expect(app.measurements()).toMatchObject([{ waveforms: [{ sampleCount: 2000 }] }])
    expect(contents(app)).toEqual(contents(await importedAs({ paths: [whole], reading: as() })))
  },
)

const history = (amplitudes, first = 1, more = {}) =>
  manifestOf(
    amplitudes.map((amplitude, at) => ({
      ...{ file: record(amplitude), time: monthly(first + at), rpm: 1500 },
      ...more,
    })),
  )

const HEALTHY = [0.01, 0.01, 0.01, 0.01]

test('an alarm goes no further than what is left, and follows its sensor’s name', async () => {
  const app = await importedAs(history([...HEALTHY, 0.03, 0.03]), history([0.1, 0.1], 7))
  const { context, workspace, measurements } = app
  async function severities() {
    await updateHealth(context, { assetIds: [1] })
    return activeAlarms(workspace, 1).map(({ severity }) => severity)
  }
  expect(await severities()).toEqual([3])
  const measurementIds = measurements()
    .slice(-2)
    .map(({ id }) => id)
  for (const [excluded, severity] of [
    [true, 2],
    [false, 3],
  ]) {
    correctLabels(workspace, 1, measurementIds, { field: 'excluded', value: excluded })
    expect(await severities()).toEqual([severity])
  }
  undoImport(context, { importId: 2 })
  expect(await severities()).toEqual([2])
  await renameSensor(context, { assetId: 1, sensor: 'drive', name: 'motor' })
  expect(activeAlarms(workspace, 1)).toMatchObject([{ message: expect.stringMatching(/at motor/) }])
})

test('an alarm whose readings are all excluded is withdrawn', async () => {
  const { context, workspace, measurements } = await importedAs(history([...HEALTHY, 0.1, 0.1]))
  const loud = measurements()
    .slice(-2)
    .map(({ id }) => id)
  correctLabels(workspace, 1, loud, { field: 'excluded', value: true })
  await updateHealth(context, { assetIds: [1] })
  expect(alarmsBetween(workspace, 1)).toMatchObject([{ severity: 3, ending: 'withdrawn' }])
})

test('a speed with a zero too many excuses nothing, and is named', async () => {
  const { workspace } = await importedAs(history(HEALTHY), history([0.1, 0.1], 5, { rpm: 14_300 }))
  expect(storedSummary(workspace, 1).summary.verdict).toMatchObject({
    ...{ level: 3, stopped: false, fault: null },
    cautions: expect.arrayContaining([expect.stringMatching(/speed of 14300 rpm/)]),
  })
})

const inUnit = {
  waveform: (unit, month, size) => history([size], month, { unit }),
  value: (unit, month, size) => ({
    paths: [
      writeFile(
        'log.csv',
        `time,drive (${unit})\n${monthly(month)},${size}\n${monthly(month, 40)},${size}\n`,
      ),
    ],
  }),
}

test.each([
  ['waveform', 'g', 'mg'],
  ['waveform', 'g', 'm/s2'],
  ['value', 'g', 'mg'],
  ['value', 'in/s', 'mm/s'],
])('a %s that falls as %s becomes %s is neither normal nor a stop', async (form, unit, slip) => {
  const reading = inUnit[form]
  const { workspace, run } = await importedAs(
    ...[1, 2, 3, 4].map((month) => reading(unit, month, 0.02 + month / 10_000)),
    reading(slip, 5, 0.04),
  )
  const verdict = () => storedSummary(workspace, 1).summary.verdict
  expect(verdict()).toMatchObject({
    level: null,
    stopped: false,
    sensors: [{ problem: 'unit' }],
    action: expect.stringMatching(/correct the import/),
  })
  await run(reading(unit, 6, 0.02))
  expect(verdict()).toMatchObject({ level: 0, sensors: [{ problem: null }] })
})

test('a new unit that is stated rightly changes nothing, and a stop in it is a stop', async () => {
  const { workspace, run } = await importedAs(history(HEALTHY), history([10], 5, { unit: 'mg' }))
  const verdict = () => storedSummary(workspace, 1).summary.verdict
  expect(verdict()).toMatchObject({ level: 0, stopped: false, sensors: [{ problem: null }] })
  await run(history([0.5], 6, { unit: 'mg' }))
  expect(verdict()).toMatchObject({ level: 0, stopped: true, sensors: [{ problem: null }] })
})

test('an import says where its unit or its rate looks like a slip', async () => {
  const { run } = await importedAs(history(HEALTHY))
  expect((await run(history([0.01], 5))).notes).toEqual([])
  expect((await run(history([0.01], 6, { unit: 'mg', rate: 25.6 }))).notes).toEqual([
    expect.stringMatching(/"drive" came in g before, and now in mg/),
    expect.stringMatching(/25.6 samples a second/),
  ])
})

test('an earlier measurement’s label is not told as the latest one’s', async () => {
  const { context, workspace, measurements } = await importedAs(
    history([...HEALTHY, 0.03, 0.1, 0.1]),
  )
  const measurementIds = [measurements()[4].id]
  correctLabels(workspace, 1, measurementIds, { field: 'level', value: 2 })
  await updateHealth(context, { assetIds: [1] })
  const { level, disagreement, reasons } = storedSummary(workspace, 1).summary.verdict
  expect([level, disagreement]).toEqual([3, null])
  expect(reasons.join()).not.toMatch(/labelled/)
})

test('an import says where its rate has changed, or a new name stands in for a known sensor', async () => {
  const { run } = await importedAs(history(HEALTHY))
  expect((await run(history([0.01], 5, { rate: 4000 }))).notes).toEqual([
    expect.stringMatching(/"drive" had 2,?000 samples a second before, and now has 4,?000/),
  ])
  expect((await run(history([0.01], 6, { sensor: 'drvie' }))).notes).toEqual([
    expect.stringMatching(/"drvie" is a new sensor with no baseline, and "drive" was not read/),
  ])
})

test('a fivefold rise that is stated in m/s² for g is not normal', async () => {
  const { workspace } = await importedAs(history(HEALTHY), history([0.05], 5, { unit: 'm/s2' }))
  expect(storedSummary(workspace, 1).summary.verdict).toMatchObject({
    level: null,
    sensors: [{ problem: 'unit' }],
  })
})

const verdictOf = async ({ workspace, context }) => {
  await updateHealth(context, {})
  return storedSummary(workspace, 1).summary.verdict
}

const labelNormal = ({ workspace, measurements }, at) =>
  correctLabels(workspace, 1, [measurements().at(at).id], { field: 'level', value: 0 })

test('a normal label that was set on the wrong numbers excuses no rise, until it is set again', async () => {
  const app = await importedAs(history(HEALTHY), history([0.04], 5, { unit: 'mg' }))
  labelNormal(app, 4)
  await correctImport(app.context, { importId: 2, channels: [{ sensor: 'drive', unit: 'g' }] })
  expect([...currentLabels(app.workspace, 1).values()]).toMatchObject([{ level: 0 }])
  expect((await verdictOf(app)).level).toBeGreaterThan(0)
  labelNormal(app, 4)
  expect(await verdictOf(app)).toMatchObject({ level: 0, disagreement: expect.any(String) })
})

describe('a round with two points', () => {
  const row = (sensor, month, amplitude = 0.01, more = {}) => ({
    file: record(amplitude),
    sensor,
    time: monthly(month, sensor === 'pump' ? 5 : 0),
    ...more,
  })
  const rounds = (...months) =>
    manifestOf(months.flatMap((month) => [row('motor', month), row('pump', month)]))
  const only = (...row) => manifestOf(row)

  test.each([
    ['in its visit', {}],
    ['an hour before it', { time: '2025-05-03T09:00:00Z' }],
  ])('a label does not cover a reading that comes later, dated %s', async (_, more) => {
    const app = await importedAs(rounds(1, 2, 3, 4), only(row('motor', 5)))
    labelNormal(app, -1)
    await app.run(only(row('pump', 5, 0.05, more)))
    expect(await verdictOf(app)).toMatchObject({ level: 2, sensor: 'pump' })
    await app.run(only(row('motor', 6), row('pump', 6, 0.05)))
    expect((await verdictOf(app)).level).toBeGreaterThan(1)
  })

  test.each([
    ['the labelled reading', 2, -2],
    ['the loud reading', 3, -1],
  ])('nor one that it meets when the date of %s is corrected', async (_, importId, labelled) => {
    const april = { time: '2025-04-20T10:00:00Z' }
    const app = await importedAs(
      rounds(1, 2, 3, 4),
      only(row('motor', 5, 0.01, importId === 2 && april)),
      only(row('pump', 5, 0.05, importId === 3 && april)),
    )
    labelNormal(app, labelled)
    await correctImport(app.context, { importId, startTime: Date.parse(monthly(5, 2)) })
    expect(app.measurements()).toHaveLength(5)
    expect(await verdictOf(app)).toMatchObject({ level: 2, sensor: 'pump' })
  })

  test('a loud file that is dated a year early is pointed out, and is no baseline', async () => {
    const { run, ...app } = await importedAs(rounds(1, 2, 3, 4))
    const early = row('pump', 5, 0.05, { time: '2024-05-03T10:05:00Z' })
    const { notes } = await run(only(row('motor', 5), early))
    expect(notes).toContainEqual(expect.stringMatching(/came with the latest.*2024/))
    expect((await verdictOf(app)).cautions).toContainEqual(
      expect.stringMatching(/^The last round has no reading from pump/),
    )
    await run(only(row('motor', 6), row('pump', 6, 0.05)))
    expect(await verdictOf(app)).toMatchObject({ level: 2, sensor: 'pump' })
  })

  test('a slip of the unit at one leaves the machine without a level', async () => {
    const slip = row('pump', 5, 0.05, { unit: 'm/s2' })
    const app = await importedAs(rounds(1, 2, 3, 4), only(row('motor', 5), slip))
    expect(await verdictOf(app)).toMatchObject({ level: null, isInDoubt: true })
  })

  test('a changed rate is a caution until the next reading', async () => {
    const faster = (month) => only(row('motor', month), row('pump', month, 0.01, { rate: 4000 }))
    const app = await importedAs(rounds(1, 2, 3, 4), faster(5))
    const caution = expect.stringMatching(/sample rate .* has changed at pump\./)
    expect((await verdictOf(app)).cautions).toContainEqual(caution)
    await app.run(faster(6))
    expect((await verdictOf(app)).cautions).not.toContainEqual(caution)
  })

  test('a correction dates nothing in the future', async () => {
    const app = await importedAs(rounds(1, 2, 3, 4))
    const before = contents(app)
    const correction = correctImport(app.context, { importId: 1, startTime: Date.now() })
    await expect(correction).rejects.toThrow(/would date 6 readings in the future/)
    expect(contents(app)).toEqual(before)
  })
})

test('a short log that is cut off in its last number is refused', async () => {
  const { run } = importer()
  const rows = ['1.2', '1.3', '1.25', '1'].map((value, at) => `${monthly(at + 1)},${value}`)
  const log = (end) => ({
    paths: [writeFile('log.csv', `time,drive (mm/s)\n${rows.join('\n')}${end}`)],
  })
  expect((await run(log(''))).rejected).toMatchObject([
    { reason: expect.stringMatching(/cut off/) },
  ])
  expect((await run(log('2.4'))).rejected).toEqual([])
})
