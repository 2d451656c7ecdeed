import { expect, test } from 'vitest'
import { parseChannelOption, readWaveforms } from '../../src-main/formats/reading.ts'
import { listAssets, listSensors } from '../../src-main/history/assets.ts'
import { loadWaveform } from '../../src-main/history/measurements.ts'
import { exportTable } from '../../src-main/workflows/export/export-table.ts'
import { inspectFile } from '../../src-main/workflows/import/inspect.ts'
import { previewSources } from '../../src-main/workflows/import/preview.ts'
import { undoImport } from '../../src-main/workflows/correct/undo-import.ts'
import { importer } from '../support/importing.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

/** A second of a 50 Hz sine. */
function writeSine(folder, name, peak, header = 'signal') {
  const samples = Array.from({ length: 2000 }, (_, at) => peak * Math.sin((Math.PI * at) / 20))
  return writeFile(name, `Rate: 2000\n${header}\n${samples.join('\n')}\n`, folder)
}

/** Each row gets a recording of its own. */
function writeManifest(header, rows) {
  const folder = scratchFolder()
  rows.forEach((_, at) => writeSine(folder, `${at}.csv`, at + 1))
  const lines = rows.map((row, at) => `${at}.csv,${row}`)
  return writeFile('manifest.csv', [`file,${header}`, ...lines].join('\n'), folder)
}

const LOG = 'Time,X (mm/s),X (g)\n2024-03-12 10:00,1,0.5\n2024-03-12 11:00,2,\n'

test('a plant’s manifest gives each asset its visits, its set-up and an import to undo', async () => {
  const { workspace, context, run, measurements } = importer()
  const manifest = writeManifest('asset,point,unit,timestamp,rpm', [
    'Fan,de,g,2024-03-12 10:00,990',
    'Pump,de,mg,2024-03-12 10:00,1480',
    'fan,nde,g,2024-03-12 10:00,991',
    'Fan,nde,g,2024-04-12 10:02,992',
    'Fan,de,g,2024-04-12 10:00,993',
    'Mixer,de,furlongs,2024-04-12 10:00,',
    ',de,g,2024-04-12 10:00,',
  ])
  const summary = await run({ asset: undefined, manifest, settings: { machineClass: 'small' } })
  expect(summary).toMatchObject({ assetId: null, assetIds: [1, 2], importId: null, imported: 3 })
  expect(summary.rejected.map(({ reason }) => reason).join()).toMatch(
    /not a known unit.*which asset/,
  )
  expect(listAssets(workspace)).toMatchObject([
    { name: 'Fan', machineClass: 'small' },
    { name: 'Pump', machineClass: 'small' },
  ])
  expect(listSensors(workspace, 1).map(({ name }) => name)).toEqual(['de', 'nde'])
  expect(listSensors(workspace, 2)).toMatchObject([{ name: 'de', unit: 'mg' }])
  expect(measurements(1).map(({ waveforms }) => waveforms.length)).toEqual([2, 2])

  undoImport(context, { importId: summary.importIds[0] })
  expect(listAssets(workspace).map(({ name }) => name)).toEqual(['Pump'])
})

test('a manifest’s unit cannot overrule the file’s', async () => {
  const folder = scratchFolder()
  writeSine(folder, 'a.csv', 1, 'X (m/s²)')
  const manifest = writeFile('manifest.csv', 'file,unit\na.csv,g\n', folder)
  expect((await importer().run({ manifest })).rejected[0].reason).toMatch(/file says m\/s²/)
})

test('a date column orders the files, and two of one day stay two', async () => {
  const { run, measurements } = importer()
  await run({
    manifest: writeManifest('date,unit', ['2024-04-12,g', '2024-03-12,g', '2024-03-12,g']),
  })
  expect(measurements().map(({ file }) => file)).toEqual(['1.csv', '2.csv', '0.csv'])
})

test('files dated in the future, and undated ones among dated ones, are named', async () => {
  const manifest = writeManifest('time,unit', ['2024-03-12 10:00,g', '2098-03-12 10:00,g', ',g'])
  expect((await importer().run({ manifest })).notes).toEqual([
    expect.stringMatching(/^2.csv was left undated/),
    expect.stringMatching(/^2.csv was undated among dated/),
    expect.stringMatching(/^1.csv was dated in the future/),
  ])
})

test('files are refused at once if nothing names their asset', async () => {
  const paths = [writeFile('log.csv', LOG)]
  await expect(importer().run({ asset: undefined, paths })).rejects.toThrow(/--asset NAME/)
})

test('a log that has grown adds only its new rows, and each import can be undone', async () => {
  const { context, run, count } = importer()
  expect(await run({ paths: [writeFile('log.csv', LOG)] })).toMatchObject({ imported: 2 })
  const grown = await run({ paths: [writeFile('log.csv', `${LOG}2024-03-12 12:00,3,0.7\n`)] })
  expect(grown).toMatchObject({ imported: 1, duplicates: 2 })
  expect(['measurements', 'sensors', 'overall_values'].map(count)).toEqual([3, 1, 5])
  undoImport(context, grown)
  expect(['measurements', 'overall_values'].map(count)).toEqual([2, 3])
})

test('a log that contradicts what is stored adds nothing', async () => {
  const { run, count } = importer()
  await run({ paths: [writeFile('log.csv', LOG)] })
  const other = 'Time,Point,V (mm/s)\n2024-03-12 10:00,Y,1\n2024-03-12 10:00,X,9\n'
  const summary = await run({ paths: [writeFile('other.csv', other)] })
  expect(summary).toMatchObject({ imported: 0, importId: null, rejected: [{}] })
  expect(['sensors', 'overall_values'].map(count)).toEqual([1, 3])
})

test('a log may name its assets', async () => {
  const text =
    'time,asset,sensor,value,unit\n2024-03-12 10:00,Fan,de,2,mm/s\n2024-03-12 10:00,Fan,nde,2,mm/s\n2024-03-12 10:00,Pump,de,3,mm/s\n'
  const summary = await importer().run({ asset: undefined, paths: [writeFile('plant.csv', text)] })
  expect(summary).toMatchObject({ assetIds: [1, 2], imported: 2, rejected: [] })
})

test('a spectrum is inspected and stored, with a note on its window', async () => {
  const { context, run, count } = importer()
  const path = writeFile('fft.csv', 'Frequency (Hz),V (mm/s RMS)\n0,0\n10,2\n20,4\n30,2\n')
  expect(await inspectFile(context, { path, reading: {} })).toMatchObject({
    spectrum: { lines: 4, lastHz: 30, window: null },
    channels: [{ name: 'V', scaling: 'rms', max: 4 }],
  })
  expect((await run({ paths: [path] })).notes).toContainEqual(
    expect.stringMatching(/fft.csv: .*Hann/),
  )
  expect(count('spectra')).toBe(1)
})

test.each([
  ['X (mg)', 'vibration mg'],
  ['gap [um]', 'displacement µm'],
  ['Gap (mils)', 'displacement mil'],
  ['Bearing (degF)', 'temperature °F'],
  ['Motor current (A)', 'current A'],
  ['Drive (Hz)', 'speed Hz'],
  ['Load (%)', 'load %'],
])('%s is a channel of %s', async (header, expected) => {
  const [{ kind, unit }] = (await readWaveforms(writeSine(undefined, 'a.csv', 1, header), {}))
    .waveforms
  expect(`${kind} ${unit}`).toBe(expected)
})

test.each(['Channel A', 'X (a)', 'Bearing (A)', 'A', 'Amp'])(
  '%s is not amperes',
  async (header) => {
    await expect(readWaveforms(writeSine(undefined, 'a.csv', 1, header), {})).rejects.toThrow(
      /unit/,
    )
  },
)

test.skipIf(noPublicData)(
  `a logger’s month and a route import as they are${NEEDS_DATA}`,
  async () => {
    const { run, measurements } = importer()
    await run({ asset: 'route', manifest: publicData('reported/route/manifest.csv') })
    expect(measurements().map(({ waveforms }) => waveforms.length)).toEqual(Array(8).fill(4))
    const log = await run({ paths: [publicData('reported/hourly-values.csv')] })
    expect(log).toMatchObject({ imported: 690, rejected: [], notes: [] })
  },
)

test('an exported table has its verdict after the waveforms’ columns', async () => {
  const { context, run } = importer()
  await run({ manifest: writeManifest('unit', ['g']) })
  const header = exportTable(context, { assetId: 1 }).csv.split('\r\n')[0]
  expect(header).toMatch(/,zone,signal RMS \(g\),.*,signal flaw,verdict$/)
})

const stating = (text) => ({ channels: [parseChannelOption(text)] })

test.each([
  ['mg', 'vibration'],
  ['µm', 'vibration'],
  ['mils', 'vibration'],
  ['°F', 'temperature'],
  ['amps', 'vibration'],
  ['Hz', 'vibration'],
  ['%', 'sound'],
])('a channel in %s that is stated as unknown %s keeps its numbers', async (unit, kind) => {
  const { workspace, context, run } = importer()
  const reading = stating(`1=b:${kind}:unknown`)
  const paths = [writeSine(scratchFolder(), 'a.csv', 7, `X (${unit})`)]
  expect((await run({ paths, reading })).rejected).toEqual([])
  await run({ paths: [writeSine(scratchFolder(), 'b.csv', 8)], reading })
  await run({ paths: [writeSine(scratchFolder(), 'c.csv', 9, `X (${unit})`)], reading })
  const stored = [1, 2, 3].map((id) => loadWaveform(workspace, id))
  expect(stored.map(({ unit, samples }) => `${samples[10]} ${unit}`)).toEqual(
    [7, 8, 9].map((peak) => `${peak} unknown`),
  )
  const { files } = await previewSources(context, { paths, reading })
  expect(files[0].channels[0].foreignUnit).toBe(true)
})

test('a stated unknown outranks a manifest’s unit', async () => {
  const { workspace, run } = importer()
  await run({ manifest: writeManifest('unit', ['g']), reading: stating('1=b:vibration:unknown') })
  expect(listSensors(workspace, 1)).toMatchObject([{ name: 'b', unit: 'unknown' }])
})

test.each([
  [['P-101,g', 'p-101,g'], ['pump'], /"P-101", was taken for "pump"/],
  [['Pump,g', 'Pump,g'], ['pump'], /^$/],
  [['Fan,g', 'Mixer,g'], ['Fan', 'Mixer'], /Nothing went into "pump"/],
  [['Fan,g', ',g'], ['Fan', 'pump'], /^$/],
])('with a named asset, the rows %j go into %j', async (rows, assets, note) => {
  const { workspace, run } = importer()
  const { notes } = await run({ manifest: writeManifest('asset,unit', rows) })
  expect(listAssets(workspace).map(({ name }) => name)).toEqual(assets)
  expect(notes.filter((one) => !one.includes('undated')).join()).toMatch(note)
})

test.each([[['Building 3', 'Building 4']], [['A', 'B']], [['1', '']]])(
  'a unit column of %j is passed over, and no unit is guessed',
  async (units) => {
    const manifest = writeManifest('unit', units)
    const notes = expect.arrayContaining([expect.stringContaining('"unit" column was passed over')])
    const stated = await importer().run({ manifest, reading: stating('1=b:vibration:g') })
    expect(stated).toMatchObject({ imported: 2, rejected: [], notes })
    expect(await importer().run({ manifest })).toMatchObject({ imported: 0, notes })
  },
)

/** Rows a second apart. */
function writeDated(name, header, valueAt, folder = scratchFolder()) {
  const rows = Array.from({ length: 200 }, (_, at) => {
    return `${new Date(Date.UTC(2024, 2, 12, 10, 0, at)).toISOString()},${valueAt(at)}`
  })
  return writeFile(name, [`Time,${header}`, ...rows, ''].join('\n'), folder)
}

const swing = (at) => Math.sin(at).toFixed(4)
const level = (at) => (2 + Math.sin(at)).toFixed(4)

test.each([
  ['signed', 'X (g)', swing, { rateHz: 1 }, [1, 0]],
  ['signed', 'X (g)', swing, {}, [1, 0]],
  ['signed', 'X', swing, { rateHz: 1, ...stating('X=x:vibration:g') }, [1, 0]],
  ['positive', 'X (g)', level, { rateHz: 1 }, [1, 0]],
  ['positive', 'X (g)', level, { rateHz: 0.5 }, [0, 200]],
  ['positive', 'X (g)', level, { rateHz: 25_600 }, [0, 200]],
  ['frosty', 'X (°C)', swing, {}, [0, 200]],
  ['marked', 'X (g)', (at) => (at % 4 ? level(at) : -9999), {}, [0, 0]],
])('%s rows of %s a second apart, case %#', async (_, header, valueAt, reading, counts) => {
  const { run, count } = importer()
  await run({ paths: [writeDated('slow.csv', header, valueAt)], reading })
  expect(['waveforms', 'overall_values'].map(count)).toEqual(counts)
})

test('a rate that is for other files, or remembered, leaves a log a log', async () => {
  const { context, run, count } = importer()
  const log = writeDated('log.csv', 'V (mm/s)', level)
  const samples = Array.from({ length: 200 }, (_, at) => swing(2 * at))
  const bare = writeFile('bare.csv', `Y (g)\n${samples.join('\n')}\n`)
  const reading = { rateHz: 1 }
  await run({ paths: [log, bare, writeDated('slow.csv', 'X (g)', swing)], reading })
  expect(['waveforms', 'overall_values'].map(count)).toEqual([2, 200])
  expect((await previewSources(context, { paths: [log], reading })).files[0].log).toBeDefined()
  expect((await inspectFile(context, { path: log, reading })).log).toBeUndefined()
})

test('a manifest’s rate makes a waveform of its own file alone', async () => {
  const { run, count } = importer()
  const folder = scratchFolder()
  writeDated('a.csv', 'X (g)', level, folder)
  writeDated('b.csv', 'Y (g)', level, folder)
  await run({ manifest: writeFile('manifest.csv', 'file,rate\na.csv,1\nb.csv,\n', folder) })
  expect(['waveforms', 'overall_values'].map(count)).toEqual([1, 200])
})

test('logs that are imported together are stored as if one by one', async () => {
  const log = (header, minute, cells) =>
    `Time,${header}\n${[10, 11, 12].map((hour) => `2024-03-12 ${hour}:${minute},${cells}\n`).join('')}`
  const folder = scratchFolder()
  const paths = [
    log('A (mm/s)', '05', 1),
    log('B (mm/s)', '05', 2),
    log('B (mm/s)', '05', 2),
    log('C (mm/s)', '00', 3),
    log('C (mm/s)', '00', 9),
    // Its first sensor has the held values stored, and its second takes that back.
    'Time,Point,V (mm/s),Speed (rpm)\n2024-03-12 10:05,D,1,900\n2024-03-12 10:05,B,9,900\n',
    log('E (mm/s),Speed (rpm)', '10', '4,1500'),
    log('F (mm/s)', '12', 5),
    log('F (mm/s)', '02', 6),
    log('G (mm/s)', '20', 7),
  ].map((text, at) => writeFile(`${at}.csv`, text, folder))
  const [together, apart] = [importer(), importer()]
  const summary = await together.run({ paths })
  for (const path of paths) await apart.run({ paths: [path] })
  const [stored, expected] = [together, apart].map(({ workspace }) =>
    workspace
      .sql(
        `SELECT m.time AS start, until, m.rpm, sensor_id, v.time, value FROM overall_values v
         JOIN measurements m ON m.id = measurement_id ORDER BY v.time, sensor_id`,
      )
      .all(),
  )
  expect(summary).toMatchObject({ duplicates: 3, rejected: [{}, {}] })
  expect(stored).toHaveLength(21)
  expect(stored).toEqual(expected)
  undoImport(together.context, summary)
  expect(together.count('overall_values')).toBe(0)
})

test('a log that has lost its values is rejected for that', async () => {
  const paths = [writeFile('times.csv', 'Time\n2024-03-12 10:00:00\n2024-03-12 10:00:01\n')]
  expect((await importer().run({ paths })).rejected[0].reason).toMatch(/no column of samples/)
})

test('a bad reading whose year is mistyped does not slip into the past without a word', async () => {
  const { run } = importer()
  const importLog = (...rows) =>
    run({
      paths: [writeFile('log.csv', ['Time,X (mm/s)', ...rows].join('\n'))],
      settings: { machineClass: 'small' },
    })
  await importLog('2024-03-12 10:00,1.6', '2024-04-12 10:00,1.7', '2024-05-12 10:00,1.6')
  expect((await importLog('2023-06-12 10:00,4.8', '2023-07-12 10:00,4.9')).notes).toContainEqual(
    expect.stringMatching(/reads Fault, but its date \(12 Jul 2023/),
  )
  expect((await importLog('2024-06-12 10:00,8', '2024-07-12 10:00,8.1')).notes.join()).not.toMatch(
    /its date/,
  )
})
