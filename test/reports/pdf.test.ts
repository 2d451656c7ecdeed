import { extractText, getDocumentProxy } from 'unpdf'
import { expect, test } from 'vitest'
import { fourStages, steady } from '../support/histories.ts'
import { machine, testService } from '../support/machines.ts'

async function reportOf({ api, assetId }) {
  const bytes = Buffer.from((await api.reports.pdf({ assetId })).pdf, 'base64')
  const { text } = await extractText(await getDocumentProxy(new Uint8Array(bytes)))
  return { bytes, pages: text.map((page) => page.replace(/\s+/g, ' ')) }
}

test('holds the verdict, the plots as vectors, and the model’s measured quality', async () => {
  const name = 'Насос Ω-7 <b>&amp;</b> (A\\B)'
  const pump = machine(fourStages(), { name })
  await pump.api.labels.cluster(pump)
  await pump.api.training.train({ assetId: pump.assetId, target: 'level', method: 'spectral' })
  const { bytes, pages } = await reportOf(pump)
  for (const words of [name, 'Fault', 'Stop the machine', 'By when: now', 'Trend of', 'RMS (g)']) {
    expect(pages[0]).toContain(words)
  }
  for (const words of ['Frequency (Hz)', 'Accuracy', 'not proof', 'Called Moderate', 'days old']) {
    expect(pages.join()).toContain(words)
  }
  expect(bytes.includes('/Subtype /Image')).toBe(false)
  expect((await reportOf(pump)).bytes.equals(bytes)).toBe(true)
})

test('with no labels it concludes nothing', async () => {
  const { pages } = await reportOf(machine(steady(1, 1, { time: null, unit: 'unknown' })))
  expect(pages[0]).toMatch(/No level.*Nothing can be concluded.*Date not recorded.*unknown unit/)
})

test('simulated data is called simulated on every page', async () => {
  const { api } = testService()
  const { pages } = await reportOf({
    api,
    ...(await api.imports.simulate({ asset: 'rig', count: 8 })),
  })
  expect(pages.filter((page) => page.includes('SIMULATED'))).toEqual(pages)
})
