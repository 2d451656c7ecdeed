import type { FoundDevice, GapCause, MccChannel } from '../../vocabulary.ts'
import { Outage, RETRYING } from '../driver.ts'
import { koffi, textIn } from '../native.ts'

export type Abilities = Omit<Extract<FoundDevice, { kind: 'mcc' }>, 'kind' | 'name' | 'serial'>

/** What MCC's two libraries have in common. */
export interface MccLibrary {
  list(): Attached[]
  open(device: Attached): Board
}

export interface Attached {
  name: string
  /** The serial number. */
  id: string
  productId: number
  descriptor: { bytes: Uint8Array }
}

export interface Board {
  abilities(): Abilities
  /** Starts filling a ring of `length` volts, one for each channel in turn. Inputs must ascend. */
  scan(channels: MccChannel[], rateHz: number, length: number): Scan
  /** Stops any scan too. */
  close(): void
}

export interface Scan {
  /** For each channel, as the device really runs. */
  rateHz: number
  /** Of all channels since the start. Throws if the scan has failed. */
  delivered(): number
  /** Must not pass the ring's end. */
  copy(first: number, count: number): Float64Array
}

export const USB = 1
const MOST_DEVICES = 100

/** Both libraries' descriptors begin alike, and are only ever handed back whole. */
export const descriptorType = (size: number) =>
  koffi.struct({ bytes: [8, koffi.array('uint8_t', size)] })

export function inventory(size: number, fill: (all: Buffer, count: number[]) => void): Attached[] {
  const all = Buffer.alloc(MOST_DEVICES * size)
  const count = [MOST_DEVICES]
  fill(all, count)
  return Array.from({ length: count[0] }, (_, index) => {
    const bytes = all.subarray(index * size, (index + 1) * size)
    return {
      name: textIn(bytes.subarray(0, 64)),
      id: textIn(bytes.subarray(136, 200)),
      productId: bytes.readUint32LE(64),
      descriptor: { bytes },
    }
  })
}

const TROUBLES = {
  unplugged: ['The MCC device was unplugged, or does not answer', 'Check its USB cable.'],
  overrun: [
    'The MCC device sampled faster than USB took the data',
    'Plug it straight into the laptop, or lower the sample rate.',
  ],
  busy: ['Another program is using the MCC device', 'Close it, such as DAQami or InstaCal.'],
  permission: [
    'You may not use the MCC device',
    'Install libuldaq’s 50-uldaq.rules in /etc/udev/rules.d, and plug the device in again.',
  ],
  settings: ['The MCC device refuses this set-up', 'Check its inputs, ranges and rate.'],
  failed: ['The MCC library reports an error', RETRYING],
} satisfies Partial<Record<GapCause, string[]>>

type Trouble = keyof typeof TROUBLES

export function trouble(cause: Trouble, detail: string): Outage {
  const [reason, remedy] = TROUBLES[cause]
  return new Outage(cause, `${reason} (${detail}).`, remedy)
}

/** Gives a function that throws for any of a library's error codes. */
export function checker(
  codes: Partial<Record<Trouble, number[]>>,
  explain: (code: number, text: Buffer) => void,
) {
  return (code: number): void => {
    if (code === 0) return
    const text = Buffer.alloc(512)
    explain(code, text)
    const cause = (Object.keys(codes) as Trouble[]).find((one) => codes[one]!.includes(code))
    throw trouble(cause ?? 'failed', `error ${code}: ${textIn(text).trim()}`)
  }
}
