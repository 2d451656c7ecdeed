import { z } from 'zod'
import { damaged } from '../file.ts'
import { believableTime } from '../time.ts'

/** Millwright's own chunk. An editor that changes the samples drops it, and the units with it. */
export const OWN_CHUNK = 'mlwr'
export const NOTE_CHUNKS = [OWN_CHUNK, 'CAL1', 'bext', 'iXML']

/** Digiducer's sensitivities are in counts of 24 bits. */
const FULL_SCALE_COUNTS = 2 ** 23
/** By the format digit: the digits of each sensitivity, and what makes it counts per unit. */
const DIGIDUCER_FORMATS = [
  { digits: 5, unit: 'm/s²', perUnit: 1 },
  { digits: 5, unit: 'm/s²', perUnit: 1 },
  { digits: 7, unit: 'V', perUnit: 1 },
  { digits: 7, unit: 'V', perUnit: 20 },
]

const ownNotes = z.object({
  rateHz: z.number().positive(),
  channels: z.array(z.object({ name: z.string(), unit: z.string() })),
})
export type OwnNotes = z.infer<typeof ownNotes>

/** The header has room for whole rates only. */
export const headerRate = (rateHz: number) => Math.max(1, Math.round(rateHz))

/** What the chunks beside the sound say. `gain` turns a sample within ±1 into the unit. */
export function readNotes(chunks: Map<string, Buffer>, count: number, headerHz: number) {
  const textOf = (id: string) => chunks.get(id)?.toString().replaceAll('\0', ' ') ?? ''
  const own = chunks.has(OWN_CHUNK) ? readOwnNotes(textOf(OWN_CHUNK), count, headerHz) : null
  const calibrations = count <= 2 ? readCalibration(textOf('CAL1')) : []
  const tracks = readTrackNames(textOf('iXML'))
  return {
    rateHz: own?.rateHz ?? headerHz,
    time: originationTime(chunks.get('bext')),
    channels: Array.from({ length: count }, (_, index) => ({
      name: own?.channels[index].name ?? tracks.get(index + 1) ?? '',
      statedUnit: own?.channels[index].unit ?? calibrations.at(index)?.unit ?? null,
      gain: calibrations.at(index)?.gain ?? 1,
    })),
  }
}

/** Null where another program has since changed the rate or the channels. */
function readOwnNotes(text: string, count: number, headerHz: number): OwnNotes | null {
  try {
    const notes = ownNotes.parse(JSON.parse(text))
    return notes.channels.length === count && headerRate(notes.rateHz) === headerHz ? notes : null
  } catch {
    throw damaged('its names and units cannot be read')
  }
}

/** After the model and serial: format digit, serial again, two sensitivities and a date. */
function readCalibration(text: string): { unit: string; gain: number }[] {
  const [, formatDigit, rest] = /(?:^|\s)(\d)\d{6}(\d{10,20})\s*$/.exec(text.slice(0, 200)) ?? []
  const format = DIGIDUCER_FORMATS[Number(formatDigit)]
  if (!format || rest.length !== 2 * format.digits + (formatDigit === '0' ? 0 : 6)) return []
  const { digits, unit, perUnit } = format
  const counts = [0, digits].map((at) => Number(rest.slice(at, at + digits)) * perUnit)
  return counts.includes(0) ? [] : counts.map((one) => ({ unit, gain: FULL_SCALE_COUNTS / one }))
}

/** Field recorders name their tracks in XML. The result is by channel number. */
function readTrackNames(xml: string): Map<number, string> {
  const names = new Map<number, string>()
  for (const track of xml.split('<TRACK>').slice(1)) {
    const number = /<INTERLEAVE_INDEX>(\d+)</.exec(track)?.[1]
    const name = /<NAME>([^<]{1,200})</.exec(track)?.[1]
    if (number && name) names.set(Number(number), name.replaceAll('&amp;', '&').trim())
  }
  return names
}

/** Broadcast Wave gives a local date and clock time, with any character between their parts. */
function originationTime(chunk?: Buffer): number | null {
  const written = chunk?.toString('latin1', 320, 338) ?? ''
  const parts = /^(\d{4}).(\d\d).(\d\d)(\d\d).(\d\d).(\d\d)$/.exec(written)
  return parts && believableTime(`${parts.slice(1, 4).join('-')} ${parts.slice(4).join(':')}`)
}
