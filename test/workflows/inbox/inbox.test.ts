import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ensureAsset, findAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { hideAsset, unhideAsset } from '../../../src-main/history/deleted-assets.ts'
import { listRules, setWatchedFolder } from '../../../src-main/history/inbox.ts'
import { asNamed } from '../../../src-main/vocabulary.ts'
import { undoImport } from '../../../src-main/workflows/correct/undo-import.ts'
import { importInbox } from '../../../src-main/workflows/inbox/import-folder.ts'
import { previewInbox } from '../../../src-main/workflows/inbox/preview.ts'
import { forgetRule } from '../../../src-main/workflows/inbox/rules.ts'
import { createFolderLook, createFolderWatch } from '../../../src-main/workflows/inbox/watch.ts'
import { inbox as tasks } from '../../../src-main/workflows/jobs/tasks/inbox.ts'
import { importer } from '../../support/importing.ts'
import { folderOf, waveformCsv } from '../../support/inbox.ts'

const COLLECTOR = join(process.env.MILLWRIGHT_DATA ?? '', 'field/collector')
const DAY = new Date(2024, 9, 16).getTime()
const pattern = (word) => ({ rule: { kind: 'pattern', word } })
const BY_FOLDER = pattern('{asset}/{sensor}_*')
const asJson = (value) => JSON.parse(JSON.stringify(value))

function openPlant(register = { 'Pump 1': 'P-101', 'Pump 10': 'P-110' }, sensors = ['DE', 'NDE']) {
  const { workspace, context: task, count } = importer()
  for (const [name, tag] of Object.entries(register)) {
    const { id } = ensureAsset(workspace, name, false)
    updateAsset(workspace, id, { tag })
    const place = 'INSERT INTO placements (asset_id, position, sensor, shaft) VALUES (?, ?, ?, ?)'
    sensors.forEach((sensor, at) => workspace.sql(place).run(id, at + 1, sensor, 'motor'))
  }
  const jobs = {
    run: async (kind, input) => asJson(await (await tasks[kind]())(task, asJson(input))),
  }
  const context = { workspace, jobs }
  const readings = (table, columns = '') =>
    workspace
      .sql(
        `SELECT a.name || ' ' || s.name ${columns} FROM ${table} r JOIN sensors s ON s.id = sensor_id
         JOIN assets a ON a.id = s.asset_id JOIN measurements m ON m.id = measurement_id ORDER BY 1`,
      )
      .pluck()
      .all()
  return {
    workspace,
    task,
    context,
    count,
    readings,
    preview: (folder, ...answers) => previewInbox(context, { paths: [folder], answers }),
    run: (folder, ...answers) => importInbox(context, { paths: [folder], answers }),
  }
}

const kindsOf = ({ questions }) => questions.map(({ kind }) => kind)

describe('a pattern', () => {
  const month = (seed, day) =>
    folderOf({
      [`Pump 1/DE_${day}.csv`]: waveformCsv(seed, { isBare: true }),
      [`pump_10/nde_${day}.csv`]: waveformCsv(seed + 1, { isBare: true }),
      [`P-110/DE_${day}.csv`]: waveformCsv(seed + 2, { isBare: true }),
    })

  test('is proposed, used only once confirmed, and remembered with its unit and rate', async () => {
    const { preview, run, readings, workspace } = openPlant()
    const october = month(1, '2024-10-16')
    const first = await preview(october)
    expect(first).toMatchObject({ ready: 0, waiting: 3 })
    expect(first.proposals[0]).toMatchObject({
      pattern: '{asset}/{sensor}_*',
      files: 3,
      assets: 2,
    })
    expect((await run(october)).imported).toBe(0)

    const [{ word, lacks }] = (await preview(october, BY_FOLDER)).questions
    expect(lacks).toEqual(['unit', 'rateHz'])
    expect(listRules(workspace)).toEqual([])
    const reading = { unit: 'mm/s', rateHz: 1000 }
    await run(october, BY_FOLDER, { rule: { kind: 'reading', word, reading } })
    expect(readings('waveforms')).toEqual(['Pump 1 DE', 'Pump 10 DE', 'Pump 10 NDE'])

    expect(await preview(october)).toMatchObject({ ready: 0, alreadyStored: 3 })
    expect(await run(month(11, '2024-11-15'))).toMatchObject({ imported: 2, waiting: 0 })
    const otherInstrument = folderOf({
      'Pump 1/DE_2024-12-01.txt': waveformCsv(5, { isBare: true }),
    })
    expect(kindsOf(await preview(otherInstrument))).toEqual(['reading'])
  })

  test('gives the date and the speed, and asks for the order of day and month', async () => {
    const { preview, run, readings } = openPlant()
    const folder = folderOf({ '03.04.2024/Pump 1_DE_1480.csv': waveformCsv(1) })
    const [proposal] = (await preview(folder)).proposals
    expect(proposal.pattern).toBe('{date}/{asset}_{sensor}_{rpm}')
    const [{ word, lacks }] = (await preview(folder, pattern(proposal.pattern))).questions
    expect(lacks).toEqual(['dateOrder'])
    const rule = { kind: 'reading', word, reading: { dateOrder: 'month-first' } }
    await run(folder, pattern(proposal.pattern), { rule })
    expect(readings('waveforms', "|| ' ' || m.time || ' ' || m.rpm")).toEqual([
      `Pump 1 DE ${new Date(2024, 2, 4).getTime()} 1480.0`,
    ])
  })
})

test('what is in doubt waits, and the rest is stored', async () => {
  const { preview, run, readings, workspace } = openPlant()
  const folder = folderOf({
    'Pump 1/DE_2024-10-16.csv': waveformCsv(1),
    'Pump 1/NDE_2024-10-16.csv': waveformCsv(2, { above: 'Machine: Pump 10\n' }),
    'Pump 1/Top_2024-10-16.csv': waveformCsv(3),
    'Pump 10/DE_last.csv': waveformCsv(4),
    'Pump 10/DE_2024-10-17.csv': 'time (s),velocity (mm/s)\n0,1\n0.001,oops\n',
    'Pump 100/DE_2024-10-16.csv': waveformCsv(5),
    'P-101 pump/DE_2024-10-18.csv': waveformCsv(6),
    'Spare/DE_2024-10-16.csv': waveformCsv(7),
    'Route notes.pdf': '%PDF-1.4',
  })
  const first = await run(folder, BY_FOLDER)
  expect(readings('waveforms')).toEqual(['Pump 1 DE'])
  expect(first.rejected.map(({ file }) => file)).toEqual(['October/Pump 10/DE_2024-10-17.csv'])
  expect(first.skipped).toHaveLength(1)
  const [, pump100, , conflict, top, undated] = first.questions
  expect(kindsOf(first)).toEqual([
    ...Array(3).fill('unknown-asset'),
    'conflict',
    'unknown-sensor',
    'undated',
  ])
  expect(conflict.reason).toBe('The header says "Pump 10", but the path says "Pump 1".')

  const second = await run(
    folder,
    { rule: { kind: 'asset', word: 'P-101 pump', asset: 'p-101' } },
    { rule: { kind: 'ignore', word: 'Spare' } },
    asNamed(pump100),
    asNamed(top),
    { file: { files: conflict.files, trusts: 'header' } },
    { file: { files: undated.files, time: DAY } },
  )
  expect(second).toMatchObject({ waiting: 0, ignored: 1, duplicates: 1 })
  expect(readings('waveforms')).toEqual([
    'Pump 1 DE',
    'Pump 1 DE',
    'Pump 1 Top',
    'Pump 10 DE',
    'Pump 10 NDE',
    'Pump 100 DE',
  ])
  expect(await preview(folder)).toMatchObject({ waiting: 0, alreadyStored: 6 })

  const alias = listRules(workspace).find(({ kind }) => kind === 'asset')
  expect(alias).toMatchObject({ word: 'P-101 pump', asset: 'Pump 1' })
  const { id } = findAsset(workspace, 'Pump 1')
  hideAsset(workspace, id)
  expect(listRules(workspace)).not.toContainEqual(alias)
  unhideAsset(workspace, id, 'Pump 1')
  forgetRule(workspace, alias.id)
  expect(kindsOf(await preview(folder))).toEqual(['unknown-asset'])
})

test('an answer that names no asset or file is refused, and nothing is remembered', async () => {
  const { run, workspace } = openPlant()
  const folder = folderOf({ 'a.csv': waveformCsv(1) })
  const rule = { kind: 'asset', word: 'x', asset: 'Pmup 1' }
  await expect(run(folder, BY_FOLDER, { rule })).rejects.toThrow(/No asset .* "Pmup 1"/)
  await expect(run(folder, { file: { files: ['b.csv'], isIgnored: true } })).rejects.toThrow(
    /not among/,
  )
  expect(listRules(workspace)).toEqual([])
})

test('a manifest outranks the header and the path, and its bad rows are named', async () => {
  const { run, readings } = openPlant()
  const folder = folderOf({
    'Pump 1/DE_a.csv': waveformCsv(1, { above: 'Machine: Pump 1\n' }),
    'Pump 1/DE_b.csv': waveformCsv(2),
    'list.csv': [
      'File;Asset;Point;Time;rpm',
      'Pump 1\\DE_a.csv;p-110;nde;2024-10-16 09:00;1500',
      'Pump 1/DE_b.csv;Pump 1;DE;2024-10-16 09:00;fast',
      'gone.csv;Pump 1;DE;2024-10-16 09:00;1500',
    ].join('\n'),
  })
  const { rejected, waiting } = await run(folder, BY_FOLDER)
  expect(readings('waveforms')).toEqual(['Pump 10 NDE'])
  expect(rejected.map(({ file }) => file)).toEqual(['Pump 1/DE_b.csv', 'October/gone.csv'])
  expect(waiting).toBe(0)
})

describe('a log', () => {
  const VALUES = "|| ' ' || round(r.value, 1) || ' ' || coalesce(m.rpm, '')"

  test('with columns for several machines gives each its own values and speed', async () => {
    const columns = [
      ['Pump 1 DE (mm/s)', 1.1],
      ['Pump 1 speed (rpm)', 1480],
      ['P-110.NDE (mm/s)', 2.2],
      ['Pump 10 speed (rpm)', 2950],
      ['Pump 11 DE (mm/s)', 3.3],
    ]
    const orders = fc.shuffledSubarray(columns, { minLength: columns.length })
    const property = fc.asyncProperty(orders, async (order) => {
      const { run, readings } = openPlant()
      const row = (at) => order.map((column) => column[at]).join(',')
      const log = `time,${row(0)}\n2024-10-16 09:00,${row(1)}\n2024-10-16 10:00,${row(1)}\n`
      const { questions } = await run(folderOf({ 'scada.csv': log }))
      expect(new Set(readings('overall_values', VALUES))).toEqual(
        new Set(['Pump 1 DE 1.1 1480.0', 'Pump 10 NDE 2.2 2950.0']),
      )
      expect(questions).toMatchObject([{ kind: 'unknown-asset', word: 'Pump 11' }])
    })
    await fc.assert(property, { seed: 14, numRuns: 3 })
  })

  test('with a column of assets is sorted by tag, and the rest follows once it is answered', async () => {
    const { run, readings } = openPlant()
    const rows = ['P-101,de', 'Pump 10,Drive'].flatMap((whose, at) =>
      [9, 10].map((hour) => `2024-10-16 ${hour}:00,${whose},${at + 1}`),
    )
    const folder = folderOf({
      'log.csv': ['time,machine,point,velocity (mm/s)', ...rows].join('\n'),
    })
    expect(kindsOf(await run(folder))).toEqual(['unknown-sensor'])
    const second = await run(folder, { rule: { kind: 'sensor', word: 'Drive', sensor: 'DE' } })
    expect(second).toMatchObject({ imported: 2, duplicates: 1 })
    expect(readings('overall_values', VALUES)).toEqual(
      ['Pump 1 DE 1.0 ', 'Pump 10 DE 2.0 '].flatMap((one) => [one, one]),
    )
  })

  test("in one machine's folder is not given to another whose name a column holds", async () => {
    const { preview } = openPlant({ 'Blower 3': null, Fan: null }, [])
    const log = 'time,Motor DE (mm/s),Fan DE (mm/s)\n2024-10-16 09:00,1,2\n2024-10-16 10:00,1,2\n'
    const sorted = await preview(folderOf({ 'Blower 3/log.csv': log }), pattern('{asset}/*'))
    expect(sorted.ready).toBe(0)
    const answered = await preview(folderOf({ 'Blower 3/log.csv': log }), pattern('{asset}/*'), {
      file: { files: sorted.questions[0].files, trusts: 'path' },
    })
    expect(answered.assets).toMatchObject([
      { asset: 'Blower 3', newSensors: ['Motor DE', 'Fan DE'] },
    ])
  })
})

test('pictures become viewpoints, and one with none is asked about', async () => {
  const { run, readings } = openPlant()
  const flat = (celsius) =>
    `Temperature (°C)\n${`${Array(32).fill(celsius).join(',')}\n`.repeat(24)}`
  const folder = folderOf({
    'Pump 1/Coupling_2024-10-16.csv': flat(40),
    'Pump 10/2024-10-16.csv': flat(50),
  })
  const summary = await run(folder, BY_FOLDER, pattern('{asset}/*'))
  expect(summary.rejected).toEqual([])
  expect(readings('frames')).toEqual(['Pump 1 Coupling'])
  expect(kindsOf(summary)).toEqual(['no-sensor'])
})

test('a whole folder is undone in one step, and can then be imported again', async () => {
  const { run, count, task } = openPlant()
  const earlier = folderOf({ 'Pump 1/DE_2024-09-16.csv': waveformCsv(9) })
  const folder = folderOf({
    'Pump 1/DE_2024-10-16.csv': waveformCsv(1),
    'Pump 10/DE_2024-10-16.csv': waveformCsv(2),
  })
  await run(earlier, BY_FOLDER)
  const [importId] = (await run(folder)).importIds
  expect(undoImport(task, { importId, isWhole: true }).sentences[0]).toBe(
    'Removes 2 measurements from 2 assets.',
  )
  expect(count('waveforms')).toBe(1)
  expect((await run(folder)).imported).toBe(2)
})

test.skipIf(!existsSync(COLLECTOR))(
  "a collector's files go by tag, with their names' speeds",
  async () => {
    const register = { 'Jockey pump': 'B-JP-01', 'Cooling pump': '2-COP-02' }
    const { preview, run, readings } = openPlant(register, ['M1H', 'M1A', 'M2A'])
    const [proposal] = (await preview(COLLECTOR)).proposals
    expect(proposal.pattern).toBe('*_{asset}_{sensor}_{rpm}_*')
    const [{ word, assets }] = (await preview(COLLECTOR, pattern(proposal.pattern))).questions
    const rule = { kind: 'asset', word, asset: assets[0] }
    const { questions } = await run(COLLECTOR, pattern(proposal.pattern), { rule })
    expect(questions).toMatchObject([{ reason: 'The header says "M2A", but the path says "M1A".' }])
    expect(new Set(readings('waveforms', "|| ' ' || m.rpm"))).toEqual(
      new Set(['Cooling pump M1H 1480.0', 'Jockey pump M1A 2925.0']),
    )
  },
)

describe('a watched folder', () => {
  test('waits for half-written and unmatched files, and leaves what was undone', async () => {
    const { context, workspace, task, run, count } = openPlant()
    const whole = waveformCsv(1)
    const folder = folderOf({ 'manifest.csv.part': 'file' })
    await run(folderOf({ 'Pump 1/DE_2024-09-16.csv': waveformCsv(9) }), BY_FOLDER)
    setWatchedFolder(workspace, folder)
    const { look, status, files } = createFolderLook(context, folder)
    const name = 'Pump 1/DE_2024-10-16.csv'
    folderOf({ [name]: whole.slice(0, 5000), 'Pump 2/DE_2024-10-16.csv': waveformCsv(2) }, folder)
    await look(0)
    appendFileSync(join(folder, name), whole.slice(5000))
    await look(6000)
    expect(status).toMatchObject({ imported: 0, arriving: 1, waiting: 1 })
    await look(12_000)
    expect(status).toMatchObject({ imported: 1, arriving: 0, waiting: 1, rejected: [] })
    expect(workspace.sql('SELECT min(sample_count) FROM waveforms').pluck().get()).toBe(512)

    const rule = { kind: 'asset', word: 'Pump 2', asset: 'Pump 10' }
    const { importIds } = await importInbox(context, { ...files(), answers: [{ rule }] })
    undoImport(task, { importId: importIds[0] })
    const reopened = createFolderLook(context, folder)
    for (const now of [0, 6000]) await reopened.look(now)
    expect(reopened.status).toMatchObject({ imported: 0, waiting: 0 })
    expect(count('waveforms')).toBe(2)
  })

  test('resumes until it is stopped, in one process at a time', async () => {
    const { context } = openPlant()
    const folder = folderOf({ '.keep': '' })
    const [first, second] = [createFolderWatch(context), createFolderWatch(context)]
    await expect(first.start(join(folder, 'none'))).rejects.toThrow(/no folder/)
    await first.start(folder)
    await second.resume()
    expect(second.status().trouble).toMatch(/Another Millwright/)
    await first.close()
    await second.resume()
    expect(second.status()).toMatchObject({ folder, isWatching: true })
    await second.stop()
    await first.resume()
    expect(first.status()).toMatchObject({ folder: null, isWatching: false })
  })
})

test('a text waveform that is cut off is told by its own sensor’s other records', async () => {
  const { run } = openPlant()
  const folder = (counts) =>
    folderOf(
      Object.fromEntries(
        Object.entries(counts).map(([name, count]) => [
          `Pump 1/${name.replace(' ', '_2024-10-')}.csv`,
          waveformCsv(Number(name.slice(-2)), { count }),
        ]),
      ),
    )
  const cut = {
    file: expect.stringMatching(/.DE_2024-10-1[14]/),
    reason: expect.stringMatching(/cut off/),
  }
  const first = folder({ 'DE 11': 431, 'DE 12': 512, 'DE 13': 512, 'NDE 21': 333 })
  expect(await run(first, BY_FOLDER)).toMatchObject({ imported: 3, rejected: [cut] })
  expect(await run(folder({ 'DE 14': 377 }))).toMatchObject({ imported: 0, rejected: [cut] })
  expect(await run(folder({ 'DE 15': 256 }))).toMatchObject({ imported: 1, rejected: [] })
})

test('a log’s bad row is rejected, and its other rows are stored', async () => {
  const rows = ['10-01', '10-02', '02-31'].map((day) => `2024-${day} 10:00,Pump 1,DE,1.5\n`)
  const folder = folderOf({ 'log.csv': `time,asset,sensor,value (mm/s)\n${rows.join('')}` })
  expect(await openPlant().run(folder)).toMatchObject({ imported: 2, rejected: [{ line: 4 }] })
})

test('a file that is identical to another machine’s waits until it is assigned', async () => {
  const { run, readings } = openPlant()
  const [own, copy] = ['Pump 1/DE_2024-10-16.csv', 'Pump 10/DE_2024-10-16.csv']
  const both = folderOf({ [own]: waveformCsv(1), [copy]: waveformCsv(1) })
  expect(await run(both, BY_FOLDER)).toMatchObject({ imported: 0, waiting: 2 })
  expect(await run(folderOf({ [own]: waveformCsv(1) }))).toMatchObject({ imported: 1 })
  expect(await run(both)).toMatchObject({
    imported: 0,
    questions: [
      { files: [`October/${copy}`], reason: expect.stringMatching(/already stored on "Pump 1"/) },
    ],
  })
  await run(both, { file: { files: [`October/${copy}`], asset: 'Pump 10' } })
  expect(readings('waveforms')).toEqual(['Pump 1 DE', 'Pump 10 DE'])
})
