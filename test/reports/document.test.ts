import { expect, test } from 'vitest'
import { renderPdf } from '../../src-main/reports/document.ts'
import { fullNotes } from '../../src-main/reports/front-page.ts'
import { heading, remark, section, titledTable, together } from '../../src-main/reports/style.ts'
import { readPdf } from './read.ts'

const titled = titledTable(heading('Title'), [['Column']], [['Row']])

async function blankPages(paper, content) {
  const frame = { cover: { paper, issued: 0 }, title: 'Footer', warning: null }
  const { pages } = await readPdf((await renderPdf(frame, 'Front', content)).toString('base64'))
  return pages.filter((page) => page.trim().startsWith('Footer'))
}

test.for([
  ['a table', 'A4', titled],
  ['a table that is kept together', 'A4', together(titled, remark('Remark'))],
  ['a section', 'Letter', section('Section', [titled, remark('Remark')])],
])('no page is blank, wherever %s falls', async ([, paper, block]) => {
  for (let lines = 44; lines <= 62; lines++) {
    expect(await blankPages(paper, [Array(lines).fill('Line'), block])).toEqual([])
  }
})

test('empty lines in a comment make no blank page', async () => {
  const cover = { recommendations: '', comments: `First${'\n'.repeat(200)}last` }
  expect(await blankPages('A4', [fullNotes(cover, 0), titled])).toEqual([])
})
