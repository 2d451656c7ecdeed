import { combine, type Member } from '../combine.ts'
import { decodeText } from '../encoding.ts'
import { damaged, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { DecimalMark } from '../number.ts'
import type { OpenedFile } from '../recording.ts'
import { roundingOf } from '../sample-step.ts'
import { headingsOf, noWaveform } from '../series.ts'
import { openTable } from '../text/open-table.ts'
import { channelsOf, NAMES_KEY, statedRate, type Fields, type LvmChannel } from './header.ts'
import { groupBlocks, type Group } from './lines.ts'

const FORMAT = 'LabVIEW measurement'
/** A step that is written less exactly than this yields to the times in the rows. */
const COARSE_STEP = 1e-3

export function openLvm(file: File): Promise<OpenedFile> {
  checkLimit(file.size, 'bytes of text')
  const { fields, separator } = readFirstHeader(file)
  const xColumns = fields.get('X_Columns')?.[1] ?? 'One'
  const mark = ['.', ','].find((one) => one === fields.get('Decimal_Separator')?.[1])
  const all = channelsOf(fields, xColumns)
  const channels = all.filter((channel) => whyNoWaveform(channel) === null)
  if (channels.length === 0) {
    const held = all.map((channel) => `${channel.name} (${whyNoWaveform(channel)})`)
    throw noWaveform(held, 'Write the time waveform instead.')
  }
  const members = groupsOf(channels).flatMap((group) => {
    const part = openTable({
      format: FORMAT,
      separator: '\t',
      mark: mark as DecimalMark | undefined,
      blocks: () => groupBlocks({ file, separator, xColumns }, group),
      length: file.size,
    })
    return membersOf(part, group)
  })
  members.sort((a, b) => a.heading.source - b.heading.source)
  const named = headingsOf(members.map(({ heading }) => heading))
  members.forEach(({ heading }, at) =>
    Object.assign(heading, { ...named[at], source: heading.source }),
  )
  const [{ time, offset }] = channels
  return combine({ format: FORMAT, time: time && time + Math.round(1000 * offset) }, members)
}

/** The file's header and the first segment's, which overrides it. */
function readFirstHeader({ head }: File): { fields: Fields; separator: string } {
  const text = decodeText(head.subarray(0, head.lastIndexOf('\n') + 1 || head.length))
  const separator = /^Separator,/m.test(text) ? ',' : '\t'
  const fields: Fields = new Map()
  for (const line of text.split(/\r\n?|\n/, 2000)) {
    const cells = line.split(separator).map((cell) => cell.trim())
    fields.set(cells[0], cells)
    if (cells[0] === NAMES_KEY) return { fields, separator }
  }
  throw damaged('its header does not name its channels')
}

function whyNoWaveform({ packetSamples, dimension }: LvmChannel): string | null {
  if (packetSamples === 0) return 'no samples'
  if (/^time$/i.test(dimension)) return null
  return /^frequency$/i.test(dimension) ? 'a spectrum' : `values over ${dimension}`
}

function groupsOf(channels: LvmChannel[]): Group[] {
  const longest = Math.max(...channels.map(({ packetSamples }) => packetSamples))
  const together = Map.groupBy(channels, (one) => `${one.step} ${one.packetSamples}`)
  return [...together.values()].map((own) => {
    const [{ step, packetSamples, xColumn: listed, secondsPerTick }] = own
    // A single column of times belongs to the first channel, and to values written once a packet.
    const xColumn = listed !== 0 || step === channels[0].step || packetSamples === 1 ? listed : null
    const labels = Array.from({ length: own.at(-1)!.column + 1 }, () => '')
    if (xColumn !== null) labels[xColumn] = secondsPerTick === 1 ? 'Time (s)' : 'Time'
    // A name that is a number would make the header look like a row of values.
    for (const { column, name } of own)
      labels[column] = /^\p{L}[^:="]*$/u.test(name) ? name : 'channel'
    return { channels: own, xColumn, isShorter: packetSamples < longest, labels }
  })
}

/** The header says more than the table's labels do. */
function membersOf(part: OpenedFile, { channels, xColumn }: Group): Member[] {
  return part.headings.flatMap((heading) => {
    const channel = channels.find(({ column }) => column + 1 === heading.source)
    if (!channel) return []
    const yields = xColumn !== null && roundingOf(channel.step) > COARSE_STEP
    const statedUnit = channel.unit || heading.statedUnit
    const rateHz = yields ? null : statedRate(channel)
    return { part, heading: { ...heading, name: channel.name, statedUnit, rateHz } }
  })
}
