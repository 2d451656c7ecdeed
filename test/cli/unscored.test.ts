import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isTestedHere } from '../../src-main/history/models.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { readPdf } from '../reports/read.ts'
import { commandLine } from '../support/command-line.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'

/** Each asset has so many measurements of each of two conditions. */
function labelled(counts, more = {}) {
  const folder = scratchFolder()
  const workspaceFolder = join(folder, 'default')
  const { run, json } = commandLine(folder)
  for (const [name, each] of Object.entries(counts)) {
    const specs = [1000, 4000].flatMap((toneHz) => steady(each, 1, { toneHz, ...more }))
    storeHistory(workspaceFolder, specs, { name })
    json(`correct 1-${each} --asset ${name} --condition cage`)
    json(`correct ${each + 1}-${2 * each} --asset ${name} --condition gear`)
  }
  function isTested(modelId) {
    const workspace = openWorkspace(workspaceFolder)
    const tested = isTestedHere(workspace, modelId)
    workspace.close()
    return tested
  }
  return { folder, json, isTested, text: (line) => run(line).stdout }
}

const SPECTRAL = '--target condition --method spectral'

test('two test measurements give no percentage anywhere, and folds give one', async () => {
  const { folder, json, text } = labelled({ pump: 6 })
  const told = text(`train --asset pump ${SPECTRAL}`)
  expect(told).toMatch(/cannot be scored yet: it was tested on 2 .*Label about 40 more, or train/)
  expect(told).not.toContain('%')
  expect(text('runs --asset pump')).toMatch(/spectral +cannot be scored yet[^%]*40 more[^%]*$/)
  expect(json('runs --asset pump').runs[0].outcome).toMatchObject({
    meaning: expect.stringContaining('cannot be scored yet'),
    results: [{ accuracy: null, macroF1: null, perClass: [{ tested: 1 }, { tested: 1 }] }],
  })
  json('report --asset pump --out a.pdf')
  const { all } = await readPdf(readFileSync(join(folder, 'a.pdf'), 'base64'))
  expect(all).toMatch(/can be trusted.*cannot be scored yet.*40 more[^%]*$/)

  expect(json(`train --asset pump ${SPECTRAL} --folds 5`)).toMatchObject({
    accuracy: 1,
    macroF1: 1,
  })
})

test('two long records are two measurements, however many stretches are tested', () => {
  const { json, isTested } = labelled({ pump: 1 }, { length: 120_000 })
  const run = json(`train --asset pump ${SPECTRAL} --folds 5`)
  expect(run).toMatchObject({
    accuracy: null,
    macroF1: null,
    perClass: [{ tested: 5 }, { tested: 5 }],
  })
  expect(run.meaning).toMatch(/tested on 2 measurements.*Label 8 more/)
  expect(isTested(run.model)).toBe(false)
})

test('a shared model has no score on a machine with few labels', () => {
  const { json, text, isTested } = labelled({ few: 3, many: 6 })
  const run = json(`share --asset few --with many ${SPECTRAL}`)
  expect(run.machines.map(({ accuracy }) => accuracy)).toEqual([
    null,
    { spectral: expect.any(Number) },
  ])
  expect(run).toMatchObject({
    accuracy: expect.any(Number),
    meaning: expect.stringMatching(/scored yet: .* 4 more/),
  })
  expect(text('runs --asset few')).toContain('cannot be scored yet (label 4 more) on this machine')
  const [other] = json('runs --asset many').runs[0].models
  expect([run.model, other.id].map(isTested)).toEqual([false, true])
})

test('an experiment on few measurements names no winner', () => {
  const { json, text } = labelled({ pump: 4 }, { length: 12_000 })
  const options = '--target condition --compare modalities --folds 2 --epochs 1'
  const { outcome } = json(`experiment --asset pump ${options}`)
  expect(outcome.variants[0]).toMatchObject({ accuracy: null, macroF1: null })
  expect(outcome.meaning).toMatch(/cannot be scored yet: it was tested on 8 .*Label 2 more/)
  expect(text('experiments --asset pump')).not.toMatch(/%|points|did best|tied/)
})
