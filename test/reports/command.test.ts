import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { daily, readPdf } from './read.ts'

test('the built program issues, lists and fetches a report, and finds its Chinese font', async () => {
  const folder = scratchFolder()
  const { run, json } = commandLine(folder)
  const read = (name) => readFileSync(join(folder, name))
  storeHistory(join(folder, 'default'), daily(steady(20, 0.5), steady(3, 4)), { name: '泵' })
  writeFileSync(join(folder, 'notes.pdf'), 'Not a PDF')
  expect(run('report --plant --out notes.pdf').stderr).toContain('is not a Millwright report')

  const line = 'report --plant --out a.pdf --to 2026-03-22 --paper letter --comments Checked'
  expect(json(line)).toMatchObject({ report: 1, assets: [{ name: '泵', level: 3 }] })
  const { pages, size } = await readPdf(read('a.pdf').toString('base64'))
  expect(pages[0]).toMatch(/as of 22 March 2026.*Fault 泵.*Checked/)
  expect(size).toEqual([612, 792])

  expect(json('reports').reports).toMatchObject([{ id: 1, asset: null, to: '2026-03-22' }])
  json('reports --report 1 --out b.pdf')
  expect(read('b.pdf').equals(read('a.pdf'))).toBe(true)

  json('reports --report 1 --out b.pdf')
  const own = read('a.pdf').toString('latin1')
  const others = [own.replace('(Millwright)', '(Some other)'), `${own}a signature\n%%EOF\n`]
  for (const other of others) {
    writeFileSync(join(folder, 'theirs.pdf'), other, 'latin1')
    expect(run('report --plant --out theirs.pdf').stderr).toContain('left as it is')
    expect(read('theirs.pdf').toString('latin1')).toBe(other)
  }
})
