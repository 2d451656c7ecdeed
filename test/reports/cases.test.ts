import { expect, test } from 'vitest'
import { listSensors } from '../../src-main/history/assets.ts'
import { storePoints, storeRoute } from '../../src-main/history/routes/routes.ts'
import { addPhotograph } from '../../src-main/workflows/cases/photographs.ts'
import { casePlant, HEALTHY, picture, RAISED } from '../support/cases.ts'
import { reporter } from './read.ts'

const imagesIn = ({ bytes }) => bytes.toString('latin1').split('/DCTDecode').length - 1

test('the plant report has the engineer’s words, the changes, the routes and the outcomes', async () => {
  const { folder, workspace, machine } = casePlant()
  const { plant } = reporter(folder)
  const [pump, fan, mill, saw] = ['Pump', 'Fan', 'Mill', 'Saw'].map((name) => machine(name))
  const kiln = machine('Kiln', [...HEALTHY, ...RAISED, 9])
  const [lathe, press] = ['Lathe', 'Press'].map((name) => machine(name, HEALTHY))
  expect((await plant({ preview: false })).all).not.toMatch(/Changes/)

  pump.read(9)
  pump.edit({ diagnosis: 'Cracked <b>foot</b>', recommendation: 'Weld it', workOrder: '0042' })
  const subject = { assetId: pump.assetId, caseNumber: 1 }
  addPhotograph({ workspace }, { ...subject, picture: picture(), caption: 'The crack' })
  fan.close({ outcome: 'confirmed', found: 'unbalance', repaired: true })
  mill.close({ note: 'Full load' })
  kiln.read(3, 3, 3)
  lathe.read(...RAISED)
  press.read(...RAISED, 1, 1, 1)
  saw.store(3, Date.now() - 1000)
  const routeId = storeRoute(workspace, null, { name: 'Hall 1', everyDays: 30 })
  const points = [saw, pump].map(({ assetId }) => ({
    assetId,
    sensor: listSensors(workspace, assetId)[0].name,
  }))
  storePoints(workspace, routeId, points, 0)

  const second = await plant({ preview: false, from: '2025-01-01' })
  expect(second.pages[0]).toMatch(/: 1 case worse, 1 new, 1 better, 3 closed\./)
  expect(second.pages[0]).toMatch(/1 of 2 points read since 1 January 2025 \(50%\)/)
  expect(second.pages[0]).toMatch(
    /1 of 2 closed cases confirmed .*\(50%\); 0 .*, 1 false alarm\. .* 1 ended/,
  )
  expect(second.all).toMatch(/Worse 1 Pump Moderate to Fault.*New 6 Lathe.*Better 5 Kiln/)
  expect(second.all).toMatch(/Repaired, not yet measured\. Confirmed: Unbalance/)
  expect(second.all).toMatch(
    /Case 1 · Pump.*0042 Diagnosis Cracked <b>foot<\/b> Recommendation Weld it The crack/,
  )
  expect(imagesIn(second)).toBe(1)
  expect((await plant({ preview: false, from: '2025-01-01' })).id).toBe(second.id)
})

test('the plant report tells of a repair that awaits its reading, and then of its failure', async () => {
  const { folder, machine } = casePlant()
  const { plant } = reporter(folder)
  const [pump, fan] = ['Pump', 'Fan'].map((name) => machine(name))
  fan.edit({ recommendation: 'Balance it', reviewed: true })
  pump.edit({ recommendation: 'New bearings', workOrder: '0042', reviewed: true })
  pump.close({ outcome: 'confirmed', repaired: true })
  const [first] = (await plant({ preview: false })).pages
  expect(first).toMatch(/Repaired, to be measured/)
  expect(first).toMatch(/Engineer: Balance it Repair within/)

  pump.read(3.1)
  const [second] = (await plant({ preview: false })).pages
  expect(second).toMatch(/: 1 case still raised after a repair\./)
  expect(second).toMatch(/The repair of 7 Mar 2025 has not cured it.*changed: New bearings/)
  expect(second).not.toMatch(/0042/)
})

test('an asset’s report has the engineer’s words on page one, however long they are', async () => {
  const { folder, workspace, machine } = casePlant()
  const { assetId, edit } = machine('Pump')
  edit({ diagnosis: 'Cracked foot', recommendation: `${'Weld it.\n'.repeat(200)}The end.` })
  addPhotograph({ workspace }, { assetId, caseNumber: 1, picture: picture() })
  const report = await reporter(folder).asset({ assetId })
  expect(report.pages[0]).toMatch(/Diagnosis Cracked foot Recommended Weld it/)
  expect(report.all).toMatch(/The end\./)
  expect(imagesIn(report)).toBe(1)
})
