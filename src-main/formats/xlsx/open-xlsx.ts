import { naming, onUserError, UserError } from '../../user-error.ts'
import { combine } from '../combine.ts'
import type { File } from '../file.ts'
import type { StatedRate } from '../log/slow-waveform.ts'
import { isNumber, quote } from '../number.ts'
import type { Opened, OpenedFile } from '../recording.ts'
import { noWaveform } from '../series.ts'
import { openRows } from '../text/open-table.ts'
import { readSheets, type Sheet } from './sheets.ts'

const FORMAT = 'Excel workbook'
/** A sheet with fewer rows of numbers than both of these holds settings or a summary. */
const NOTES = { rows: 64, shareOfLongest: 0.25 }

/** Every sheet that holds a waveform is read. With several, channels are named `Sheet/name`. */
export async function openXlsx(file: File, rate: StatedRate): Promise<Opened> {
  const sheets = readSheets(file)
  const counts = sheets.map(countNumericRows)
  const fewest = Math.max(1, Math.min(NOTES.rows, NOTES.shareOfLongest * Math.max(...counts)))
  const tables = sheets.filter((_, index) => counts[index] >= fewest)
  if (tables.length === 0) {
    const held = sheets.map(({ name }) => `the sheet ${quote(name)} (no numbers)`)
    throw noWaveform(held, 'Put each channel in a column, with its name and unit above it.')
  }
  const held = tables.flatMap((sheet) =>
    onUserError(
      () => ({ sheet, content: openSheet(sheet, rate) }),
      (error) => (tables.length > 1 && isOtherTable(error) ? [] : rethrow(error)),
    ),
  )
  // Where no table can be read, the first one says why.
  if (held.length <= 1) return held[0]?.content ?? openSheet(tables[0], rate)
  const opened = held.flatMap(({ sheet, content }) =>
    'recording' in content ? { name: sheet.name, part: content.recording } : [],
  )
  if (opened.length === 0 || held.some(({ content }) => 'log' in content)) {
    throw new UserError(
      `A log or a spectrum must be its workbook's only table, but this has ${held.map(({ sheet }) => quote(sheet.name)).join(', ')}.`,
      'Save each sheet as a file of its own.',
    )
  }
  if (opened.length === 1) return { recording: opened[0].part }
  const members = opened.flatMap(({ name, part }) =>
    part.headings.map((one) => ({ part, heading: { ...one, name: `${name}/${one.name}` } })),
  )
  const agreed = (fact: 'time' | 'rpm') => {
    const [value, ...others] = new Set(opened.flatMap(({ part }) => part[fact] ?? []))
    return others.length === 0 ? value : null
  }
  const facts = { format: FORMAT, time: agreed('time'), rpm: agreed('rpm') }
  return { recording: await combine(facts, members) }
}

function openSheet({ name, rows }: Sheet, rate: StatedRate): Opened {
  const title = `Sheet ${quote(name)}`
  const opened = naming(title, () => openRows(FORMAT, rows, rate))
  return 'recording' in opened ? { recording: titled(title, opened.recording) } : opened
}

/** Its messages name the sheet. */
function titled(title: string, table: OpenedFile): OpenedFile {
  return {
    ...table,
    async *read(wanted) {
      const stretches = (async function* () {
        yield* table.read(wanted)
      })()
      for (;;) {
        const { done, value } = await naming(title, () => stretches.next())
        if (done) return
        yield value
      }
    },
  }
}

function countNumericRows({ rows }: Sheet): number {
  return rows.filter((cells) => cells.some(isNumber)).length
}

/** A sound table that is no waveform. A damaged one must not be passed over in silence. */
const isOtherTable = ({ reason }: UserError) => /This is a (spectrum|manifest)/.test(reason)

function rethrow(error: UserError): never {
  throw error
}
