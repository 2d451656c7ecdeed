import { posix } from 'node:path'
import { UserError } from '../../user-error.ts'
import { allBytes, damaged, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { readDateStyles, readRows, readStrings } from './cells.ts'
import { elementsOf } from './xml.ts'
import { listZip } from './zip.ts'

export interface Sheet {
  name: string
  /**
   * From row 1 on, all equally wide. Each cell is text as a CSV would hold it: empty, a number
   * with a decimal point, or a date such as "2024-03-14 10:30:00", which has no zone.
   */
  rows: string[][]
}

/** Every sheet of an xlsx workbook, in order. A formula gives the value saved with it. */
export function readSheets(file: File): Sheet[] {
  const expand = openParts(file)
  const workbook = expand('workbook.xml')
  const links = elementsOf(expand('_rels/workbook.xml.rels'), 'Relationship')
  const linked = (type: string, id?: string) => {
    const link = links.find(({ Type, Id }) => Type?.endsWith(`/${type}`) && Id === (id ?? Id))
    return link && expand(link.Target ?? '')
  }
  const is1904 = elementsOf(workbook, 'workbookPr').some(({ date1904 }) =>
    /1|true/.test(date1904 ?? ''),
  )
  const shared = {
    strings: readStrings(linked('sharedStrings')),
    isDate: readDateStyles(linked('styles')),
    epoch: is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  }
  let cells = 0
  return elementsOf(workbook, 'sheet').flatMap(({ name = '', id = '' }) => {
    const xml = linked('worksheet', id)
    // A sheet that is only a chart is linked as something else.
    if (!xml) return []
    const rows = readRows(xml, shared, (own) => checkLimit(cells + own, 'cells'))
    cells += rows.length * (rows[0]?.length ?? 0)
    return { name, rows }
  })
}

/** Gives a part by its path from the workbook's own folder. */
function openParts(file: File): (path: string) => Buffer {
  checkLimit(file.size, 'bytes of workbook')
  const parts = listZip(allBytes(file)).filter(({ name }) => /\.xml(\.rels)?$/.test(name))
  if (!parts.some(({ name }) => name === 'xl/workbook.xml')) {
    throw new UserError(
      'This is a zip archive, but no xlsx workbook.',
      'Unpack it and import the files inside, or save it as xlsx or CSV.',
    )
  }
  const size = parts.reduce((sum, part) => sum + part.size, 0)
  checkLimit(size, 'bytes of workbook')
  return (path) => {
    const wanted = posix.resolve('/xl', path).slice(1).toLowerCase()
    const part = parts.find(({ name }) => name.toLowerCase() === wanted)
    if (!part) throw damaged('a part of it is missing')
    return part.expand()
  }
}
