// One motor in eleven conditions: each one's first 70% of pictures against the rest.
import { readFileSync } from 'node:fs'
import Papa from 'papaparse'
import { publicData } from '../support/public-data.ts'
import { openService } from '../support/service.ts'
import { writeFile } from '../support/write-files.ts'

const TRAINED_SHARE = 0.7

const manifestOf = (rows) => writeFile('manifest.csv', Papa.unparse(rows))

/** With `validate`, the test part is left alone and the training part is split in the same way. */
export async function evalThermal(record, { seed = 1, validate = false } = {}) {
  const text = readFileSync(publicData('thermal-motor', 'manifest.csv'), 'utf8')
  const rows = Papa.parse(text, { header: true, skipEmptyLines: true }).data.map(
    ({ file, condition }) => ({ file: publicData('thermal-motor', file), condition }),
  )
  const { early, late } = validate ? split(split(rows).early) : split(rows)

  const { api, close } = openService()
  const imported = await api.imports.run({
    asset: 'motor',
    manifest: manifestOf(early),
    reading: {},
  })
  const { assetId } = imported
  if (imported.rejected.length > 0) throw new Error(imported.rejected[0].reason)
  const { models } = await api.training.train({
    assetId,
    target: 'condition',
    method: 'joint',
    seed,
  })
  for (const { id: modelId, method } of models) {
    await api.training.activate({ assetId, modelId })
    const { results } = await api.assessments.files({
      assetId,
      manifest: manifestOf(late),
      reading: {},
    })
    const right = late.filter(({ condition }, at) => results[at]?.condition === condition)
    const target = method === 'joint' ? 99 : undefined
    record(`thermal, ${method}: accuracy (%)`, (100 * right.length) / late.length, target)
  }
  await close()
}

function split(rows) {
  const runs = [...Map.groupBy(rows, ({ condition }) => condition).values()]
  const cut = ({ length }) => Math.ceil(TRAINED_SHARE * length)
  return {
    early: runs.flatMap((run) => run.slice(0, cut(run))),
    late: runs.flatMap((run) => run.slice(cut(run))),
  }
}
