import { basename } from 'node:path'
import { createDecimator, DECIMATION_MARGIN } from '../../signal/decimate.ts'
import type { FoundDevice, MccChannel, MccSettings } from '../../vocabulary.ts'
import { chooseDevice } from '../choose.ts'
import { lostSamples } from '../connection.ts'
import { Outage, type Driver, type Link } from '../driver.ts'
import type { Abilities, MccLibrary, Scan } from './library.ts'
import { loadUldaq } from './uldaq.ts'
import { loadUniversal } from './universal.ts'

const POLL_MS = 50
const RING_SECONDS = 6
/** The library writes ahead of the count that it reports, so the rest of the ring is not trusted. */
const TRUSTED_SHARE = 0.75
/** Some models want whole USB packets of 31, 32 or 64 samples. */
const PACKET_SCANS = 31 * 64
const MOST_OVERSAMPLING = 32
/** Calibration moves a saturated input off the range's very limit. */
const RAIL_SHARE = 0.98

const loaded = new Map<string, MccLibrary>()

export function loadMcc(): MccLibrary {
  const stated = process.env.MILLWRIGHT_MCC_LIBRARY
  const usual = { win32: 'cbw64.dll', darwin: 'libuldaq.dylib' }[process.platform as string]
  const name = stated || (usual ?? 'libuldaq.so.1')
  const load = /^cbw/i.test(basename(name)) ? loadUniversal : loadUldaq
  if (!loaded.has(name)) loaded.set(name, load(stated ? [name] : [name, `/usr/local/lib/${name}`]))
  return loaded.get(name)!
}

export function findMccDevices(): FoundDevice[] {
  const library = loadMcc()
  return library.list().map((device) => {
    const board = library.open(device)
    try {
      return { kind: 'mcc', name: device.name, serial: device.id, ...board.abilities() }
    } finally {
      board.close()
    }
  })
}

export function mccDriver({ serial, rateHz, channels: given }: MccSettings): Driver {
  const channels = given.toSorted((a, b) => a.input - b.input)

  async function run(link: Link) {
    const library = loadMcc()
    const device = chooseDevice(library.list(), serial, 'MCC device')
    const board = library.open(device)
    try {
      const factor = oversampling(board.abilities(), channels.length, rateHz)
      const packets = Math.ceil((RING_SECONDS * factor * rateHz) / PACKET_SCANS)
      const length = packets * PACKET_SCANS * channels.length
      const scan = board.scan(channels, factor * rateHz, length)
      const unfiltered = factor === 1 ? ', too fast to filter against aliases' : ''
      await link.connected(`${device.name} ${device.id}${unfiltered}`)
      await stream(link, scan, { channels, factor, length })
    } finally {
      board.close()
    }
  }

  return { run, quietSeconds: 5 }
}

/** The device has no anti-alias filter, so it runs at the highest multiple that it can. */
function oversampling(abilities: Abilities, count: number, rateHz: number): number {
  const highestHz = Math.min(abilities.highestRateHz, abilities.highestTotalRateHz / count)
  if (rateHz <= highestHz) return Math.min(MOST_OVERSAMPLING, Math.floor(highestHz / rateHz))
  throw new Outage(
    'settings',
    `With ${count} of its inputs in use, the MCC device reaches ${Math.floor(highestHz)} Hz at most.`,
    'Lower the sample rate, or use fewer inputs.',
  )
}

async function stream(
  link: Link,
  scan: Scan,
  { channels, factor, length }: { channels: MccChannel[]; factor: number; length: number },
) {
  const width = channels.length
  const rateHz = scan.rateHz / factor
  const gains = channels.map(({ millivoltsPerUnit }) => 1000 / millivoltsPerUnit)
  const fullScales = channels.map(({ rangeVolts }, at) => RAIL_SHARE * rangeVolts * gains[at])
  const decimators = fullScales.map((rail) => createDecimator(factor, rail))
  let consumed = 0
  let firstIndex = 0

  // A slow reader gets no error from the library: the ring is simply overwritten.
  function waiting() {
    const count = scan.delivered() - consumed
    if (count > TRUSTED_SHARE * length) throw lostSamples()
    return count - (count % width)
  }

  for (;;) {
    await link.wait(POLL_MS)
    const count = waiting()
    if (count === 0) continue
    const now = link.now()
    const volts = readRing(scan, consumed % length, count, length)
    waiting()
    consumed += count

    const outputs = decimators.map((decimate, at) => decimate(column(volts, at, width, gains[at])))
    const made = outputs[0].samples.length
    if (made === 0) continue
    await link.samples({
      firstIndex,
      time: now - (1000 * (made + DECIMATION_MARGIN)) / rateHz,
      waveforms: channels.map(({ sensor, kind, unit }, at) => {
        return { sensor, kind, unit, rateHz, samples: outputs[at].samples }
      }),
      fullScales,
      clipped: outputs.map(({ clipped }) => clipped),
      rpm: null,
      load: null,
    })
    firstIndex += made
  }
}

function readRing(scan: Scan, first: number, count: number, length: number): Float64Array {
  if (first + count <= length) return scan.copy(first, count)
  const volts = new Float64Array(count)
  volts.set(scan.copy(first, length - first))
  volts.set(scan.copy(0, first + count - length), length - first)
  return volts
}

function column(volts: Float64Array, at: number, width: number, gain: number): Float32Array {
  const values = new Float32Array(volts.length / width)
  for (let row = 0; row < values.length; row++) values[row] = gain * volts[row * width + at]
  return values
}
