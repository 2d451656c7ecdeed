import { UserError } from '../user-error.ts'
import type { Waveform } from '../vocabulary.ts'
import { headerRate, OWN_CHUNK, type OwnNotes } from './wav/notes.ts'

const [FLOAT, SAMPLE_BYTES] = [3, 4]

/**
 * One file of 32-bit floats in the waveforms' own units, which may exceed ±1. The waveforms must
 * share a rate and a length. Names, units and the exact rate go in a chunk that other programs skip.
 */
export function writeWav(
  waveforms: Pick<Waveform, 'sensor' | 'unit' | 'rateHz' | 'samples'>[],
): Uint8Array {
  const { rateHz, samples: first } = waveforms[0]
  if (waveforms.some((one) => one.rateHz !== rateHz || one.samples.length !== first.length)) {
    throw new UserError(
      'One WAV file cannot hold waveforms of different rates or lengths.',
      'Export one sensor at a time.',
    )
  }
  const frameBytes = waveforms.length * SAMPLE_BYTES
  const format = Buffer.alloc(18)
  format.writeUInt16LE(FLOAT, 0)
  format.writeUInt16LE(waveforms.length, 2)
  format.writeUInt32LE(headerRate(rateHz), 4)
  format.writeUInt32LE(headerRate(rateHz) * frameBytes, 8)
  format.writeUInt16LE(frameBytes, 12)
  format.writeUInt16LE(8 * SAMPLE_BYTES, 14)
  const data = new DataView(new ArrayBuffer(first.length * frameBytes))
  waveforms.forEach(({ samples }, channel) => {
    for (let frame = 0; frame < samples.length; frame++) {
      data.setFloat32(frame * frameBytes + channel * SAMPLE_BYTES, samples[frame], true)
    }
  })
  const notes: OwnNotes = {
    rateHz,
    channels: waveforms.map(({ sensor, unit }) => ({ name: sensor, unit })),
  }
  const chunks = [
    chunk('fmt ', [format]),
    chunk('fact', [word(first.length)]),
    chunk(OWN_CHUNK, [Buffer.from(JSON.stringify(notes))]),
    chunk('data', [Buffer.from(data.buffer)]),
  ]
  return Buffer.concat(chunk('RIFF', [Buffer.from('WAVE'), ...chunks.flat()]))
}

function chunk(id: string, body: Buffer[]): Buffer[] {
  const size = body.reduce((sum, { length }) => sum + length, 0)
  return [Buffer.from(id), word(size), ...body, Buffer.alloc(size % 2)]
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32LE(value)
  return bytes
}
