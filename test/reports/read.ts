import { extractText, getDocumentProxy } from 'unpdf'
import { onTestFinished } from 'vitest'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createPlantReport, createReport } from '../../src-main/workflows/report/report.ts'
import { scratchFolder } from '../support/scratch.ts'

/** Noon, local time, so many days after 1 March 2026. */
export const noon = (days) => new Date(2026, 2, 1 + days, 12).getTime()

/** One measurement a day. */
export const daily = (...specs) => specs.flat().map((spec, at) => ({ ...spec, time: noon(at) }))

/** The PDF's bytes, its first page's size, and each page's text on one line. */
export async function readPdf(base64) {
  const bytes = Buffer.from(base64, 'base64')
  const document = await getDocumentProxy(new Uint8Array(bytes))
  const { text } = await extractText(document)
  const pages = text.map((page) => page.replace(/\s+/g, ' '))
  return { bytes, pages, all: pages.join(' '), size: (await document.getPage(1)).view.slice(2) }
}

/** A new workspace, with reports made in this process: a job would load the libraries each time. */
export function reporter(folder = scratchFolder()) {
  const workspace = openWorkspace(folder)
  onTestFinished(workspace.close)
  const context = { workspace, progress() {} }
  const usual = { paper: 'A4', comments: '', recommendations: '', preview: true }
  const reading = (create) => async (options) => {
    const made = await create(context, { ...usual, ...options })
    return { ...made, ...(await readPdf(made.pdf)) }
  }
  return {
    folder,
    workspace,
    context,
    asset: reading(createReport),
    plant: reading(createPlantReport),
  }
}
