import { join } from 'node:path'
import jpeg from 'jpeg-js'
import { expect, test } from 'vitest'
import { writeBackup } from '../../../src-main/history/backup.ts'
import { caseLog, getCase } from '../../../src-main/history/cases.ts'
import { deleteMeasurements } from '../../../src-main/history/delete-measurements.ts'
import { eraseAsset, hideAsset } from '../../../src-main/history/deleted-assets.ts'
import { listPhotographs, readPhotograph } from '../../../src-main/history/photographs.ts'
import { stageBackup } from '../../../src-main/history/restore.ts'
import { findDamage } from '../../../src-main/history/verify.ts'
import { addPhotograph } from '../../../src-main/workflows/cases/photographs.ts'
import { casePlant, picture } from '../../support/cases.ts'
import { scratchFolder } from '../../support/scratch.ts'

function pump() {
  const plant = casePlant()
  const made = plant.machine('Pump')
  const add = (more) => addPhotograph(plant, { assetId: made.assetId, picture: picture(), ...more })
  return { ...plant, ...made, add }
}

test('a backup holds the photographs and the cases', async () => {
  const { workspace, add, edit, close } = pump()
  const { id } = add({ caseNumber: 1, caption: 'Spalled race' })
  edit({ diagnosis: 'Outer race', workOrder: '0042' })
  close({ outcome: 'confirmed', repaired: true, note: 'Pitted' })
  const [file, staging] = [join(scratchFolder(), 'plant.mwbackup'), scratchFolder()]
  await writeBackup(workspace, file, () => {})
  await stageBackup(staging, file, () => {})

  const restored = casePlant(staging).workspace
  const held = (one) => [getCase(one, 1), caseLog(one, 1), listPhotographs(one, { assetId: 1 })]
  expect(held(restored)).toEqual(held(workspace))
  expect(getCase(restored, 1)).toMatchObject({ workOrder: '0042', photographs: 1 })
  expect(readPhotograph(restored, id).file.toString('base64')).toBe(picture())
})

test('a photograph is kept once, outlasts its measurement, and goes with its asset', () => {
  const { workspace, assetId, ids, add } = pump()
  expect(add({ measurementId: ids[0] })).toEqual(add({ measurementId: ids[0] }))
  add({ caseNumber: 1 })
  expect(listPhotographs(workspace, { assetId, measurementId: ids[0] })).toHaveLength(1)
  deleteMeasurements(workspace, assetId, [ids[0]])
  expect(listPhotographs(workspace, { assetId })).toHaveLength(2)

  workspace.sql("UPDATE photographs SET file = x'00' WHERE id = 1").run()
  expect(findDamage(workspace, () => {})).toEqual(['Photograph 1 is damaged.'])
  hideAsset(workspace, assetId)
  expect(() => getCase(workspace, 1)).toThrow(/no case 1/)
  eraseAsset(workspace, assetId, () => {})
  expect(listPhotographs(workspace, { assetId })).toEqual([])
})

test('a picture that is none, or of another asset’s case, is refused', () => {
  const { machine, add } = pump()
  const fan = machine('Fan')
  expect(() => add({ picture: btoa('GIF89a') })).toThrow(/not a PNG or JPEG/)
  expect(() => add({ picture: picture().slice(0, 60) })).toThrow(/damaged/)
  expect(() => add({ caseNumber: 2 })).toThrow(/Case 2 is not of "Pump"/)
  expect(() => add({ measurementId: fan.ids[0] })).toThrow(/not of "Pump"/)
})

test('a telephone’s picture is turned as its Exif says', () => {
  const { workspace, assetId, add } = pump()
  // Bright on the left, and to be turned a quarter clockwise.
  const data = Uint8Array.from({ length: 4 * 32 * 16 }, (_, at) => ((at >> 2) % 32 < 16 ? 250 : 0))
  const exif = '4d4d002a00000008000101120003000000010006000000000000'
  const plain = jpeg.encode({ width: 32, height: 16, data }, 90).data
  const segment = Buffer.from(`ffe10022457869660000${exif}`, 'hex')
  const file = Buffer.concat([plain.subarray(0, 2), segment, plain.subarray(2)])
  add({ picture: file.toString('base64') })
  const shown = jpeg.decode(listPhotographs(workspace, { assetId })[0].preview)
  expect([shown.width, shown.height]).toEqual([16, 32])
  expect([shown.data[0] > 200, shown.data.at(-2) < 50]).toEqual([true, true])
})
