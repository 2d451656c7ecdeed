import { z } from 'zod'
import { readDigiducer } from '../digiducer.ts'
import { decodeText } from '../encoding.ts'
import { damaged } from '../file.ts'
import { believableTime } from '../time.ts'

/** Millwright's own chunk. An editor that changes the samples drops it, and the units with it. */
export const OWN_CHUNK = 'mlwr'
export const NOTE_CHUNKS = [OWN_CHUNK, 'CAL1', 'bext', 'iXML']

const ownNotes = z.object({
  rateHz: z.number().positive(),
  channels: z.array(z.object({ name: z.string(), unit: z.string() })),
})
export type OwnNotes = z.infer<typeof ownNotes>

/** The header has room for whole rates only. */
export const headerRate = (rateHz: number) => Math.max(1, Math.round(rateHz))

/** What the chunks beside the sound say. `gain` turns a sample within ±1 into the unit. */
export function readNotes(chunks: Map<string, Buffer>, count: number, headerHz: number) {
  const textOf = (id: string) => decodeText(chunks.get(id) ?? Buffer.alloc(0)).replaceAll('\0', ' ')
  const own = chunks.has(OWN_CHUNK) ? readOwnNotes(textOf(OWN_CHUNK), count, headerHz) : null
  const calibration = count <= 2 ? readCalibration(textOf('CAL1')) : null
  const tracks = readTrackNames(textOf('iXML'))
  return {
    rateHz: own?.rateHz ?? headerHz,
    time: originationTime(chunks.get('bext')),
    channels: Array.from({ length: count }, (_, index) => ({
      name: own?.channels[index].name ?? tracks.get(index + 1) ?? '',
      statedUnit: own?.channels[index].unit ?? calibration?.unit ?? null,
      gain: calibration?.fullScales[index] ?? 1,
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

/** The digits follow the model and the serial. */
function readCalibration(text: string) {
  return readDigiducer(text.slice(0, 200).trim().split(/\s/).at(-1)!)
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
