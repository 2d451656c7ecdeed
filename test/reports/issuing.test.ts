import fc from 'fast-check'
import { decode, encode } from 'fast-png'
import jpeg from 'jpeg-js'
import { expect, test } from 'vitest'
import { eraseAsset, hideAsset } from '../../src-main/history/deleted-assets.ts'
import { listReports, readLogo, readReport } from '../../src-main/history/reports.ts'
import { fontRuns } from '../../src-main/reports/fonts.ts'
import { clipped } from '../../src-main/reports/wording.ts'
import { setLogo } from '../../src-main/workflows/report/logo.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { machine } from '../support/machines.ts'
import { reporter } from './read.ts'

test('a preview issues nothing, and a saved report comes back byte for byte', async () => {
  const { api, assetId, workspaceFolder } = machine(steady(3, 1))
  const { asset, workspace } = reporter(workspaceFolder)
  const choices = { assetId, comments: 'Seen', paper: 'Letter' }
  const preview = await asset(choices)
  expect(await api.reports.issued({})).toEqual([])

  const saved = await api.reports.pdf(choices)
  expect(saved.pdf === preview.pdf).toBe(true)
  expect((await asset({ ...choices, preview: false })).id).toBe(saved.id)
  expect(await api.reports.issued({ assetId })).toMatchObject([
    { id: saved.id, asset: 'machine', period: 'whole history', options: { comments: 'Seen' } },
  ])
  expect((await api.reports.setUp()).paper).toBe('Letter')

  hideAsset(workspace, assetId)
  eraseAsset(workspace, assetId, () => {})
  expect(listReports(workspace, null)).toMatchObject([{ assetId: null, asset: 'machine' }])
  expect((await api.reports.open({ report: saved.id })).pdf === saved.pdf).toBe(true)

  workspace.sql('UPDATE issued_reports SET pdf = zeroblob(9)').run()
  expect(() => readReport(workspace, saved.id)).toThrow('is damaged')
  await expect(api.reports.open({ report: 9 })).rejects.toThrow('no report 9')
  await expect(api.reports.plant({ from: '2026-02-30' })).rejects.toThrow(
    'period start must be a day',
  )
})

const [RED, WHITE] = [
  [255, 0, 0],
  [255, 255, 255],
]
const png = (channels, data, more = {}) => encode({ width: 2, height: 1, channels, data, ...more })

test.for([
  ['alpha', png(4, Uint8Array.of(...RED, 255, 0, 0, 0, 0)), RED],
  ['16 bits', png(2, Uint16Array.of(0, 65_535, 0, 0), { depth: 16 }), [0, 0, 0]],
  ['one bit', png(1, Uint8Array.of(0b0100_0000), { depth: 1 }), [0, 0, 0]],
  ['a palette', png(1, Uint8Array.of(0, 1), { palette: [RED, WHITE] }), RED],
])('a PNG logo with %s is drawn on white', ([, bytes, first]) => {
  const { workspace, context } = reporter()
  setLogo(context, { picture: Buffer.from(bytes).toString('base64') })
  expect([...decode(readLogo(workspace)).data]).toEqual([...first, ...WHITE])
})

test('a large logo is shrunk and printed, and a bad file leaves it in place', async () => {
  const { folder, workspace, context, asset } = reporter()
  const { data } = jpeg.encode({ width: 1600, height: 40, data: Buffer.alloc(4 * 1600 * 40, 90) })
  setLogo(context, { picture: data.toString('base64') })
  const kept = readLogo(workspace)
  expect(decode(kept)).toMatchObject({ width: 800, height: 20 })

  const given = (bytes) => () => setLogo(context, { picture: bytes.toString('base64') })
  expect(given(Buffer.from('<svg/>'))).toThrow('not a PNG or JPEG')
  expect(given(data.subarray(0, 200))).toThrow('damaged')
  expect(given(kept.subarray(0, 60))).toThrow('damaged')
  expect(readLogo(workspace)).toEqual(kept)
  const { assetId } = storeHistory(folder, steady(1, 1))
  expect((await asset({ assetId })).bytes.includes('/Subtype /Image')).toBe(true)
})

test('any text can be set and clipped', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(12), (text, most) => {
      const set = fontRuns(clipped(text, most)).map((run) => run.text)
      expect(set.join('')).not.toMatch(/[\p{Cc}\p{Cs}]/u)
      expect([...clipped(text, most)].length).toBeLessThanOrEqual(most + 1)
    }),
    { seed: 1 },
  )
})
