import { MCC_RANGES_VOLTS } from '../../vocabulary.ts'
import { koffi, loadLibrary } from '../native.ts'
import { checker, descriptorType, inventory, trouble, USB } from './library.ts'
import type { Attached, Board, MccLibrary } from './library.ts'

/** From uldaq.h, version 1.2.1. */
const DESCRIPTOR_BYTES = 712
const QUEUE_ELEMENT_BYTES = 76
const STATUS_BYTES = 88
const RANGES = { 10: 5, 5: 6, 2: 9, 1: 11 }
const SINGLE_ENDED = 2
const CONTINUOUS = 8
const INFO = { inputs: 2, rangeCount: 9, range: 11, highestRate: 1001, highestTotalRate: 1002 }
const ERRORS = {
  permission: [4],
  busy: [5, 16],
  unplugged: [6, 7, 8],
  overrun: [18, 27, 87],
  settings: [3, 13, 14, 15, 22, 30, 39],
}

/** MCC's library for Linux and macOS. */
export function loadUldaq(names: string[]): MccLibrary {
  const library = loadLibrary(
    names,
    'MCC’s driver, libuldaq,',
    'Build and install libuldaq from github.com/mccdaq/uldaq. It needs libusb-1.0.',
  )
  const bind = (signature: string) => library.func(signature)
  const ul = {
    list: bind('int ulGetDaqDeviceInventory(int, void *, _Inout_ uint32_t *)'),
    create: library.func('ulCreateDaqDevice', 'int64_t', [descriptorType(DESCRIPTOR_BYTES)]),
    connect: bind('int ulConnectDaqDevice(int64_t)'),
    info: bind('int ulAIGetInfo(int64_t, int, uint32_t, _Out_ int64_t *)'),
    realInfo: bind('int ulAIGetInfoDbl(int64_t, int, uint32_t, _Out_ double *)'),
    queue: bind('int ulAInLoadQueue(int64_t, void *, uint32_t)'),
    scan: bind(
      'int ulAInScan(int64_t, int, int, int, int, int, _Inout_ double *, int, int, void *)',
    ),
    status: bind('int ulAInScanStatus(int64_t, _Out_ int *, void *)'),
    stop: bind('int ulAInScanStop(int64_t)'),
    disconnect: bind('int ulDisconnectDaqDevice(int64_t)'),
    release: bind('int ulReleaseDaqDevice(int64_t)'),
  }
  const check = checker(ERRORS, bind('int ulGetErrMsg(int, void *)'))

  function list() {
    const all = inventory(DESCRIPTOR_BYTES, (bytes, count) => check(ul.list(USB, bytes, count)))
    if (all.some(({ id }) => id === 'NO PERMISSION')) throw trouble('permission', 'no USB access')
    return all
  }

  function open({ descriptor }: Attached): Board {
    const handle = ul.create(descriptor)
    if (!handle) throw trouble('failed', 'it could not open the device')
    let ring: bigint | null = null

    function ask(query: typeof ul.info, item: number, index = 0) {
      const answer = [0]
      check(query(handle, item, index, answer))
      return Number(answer[0])
    }

    return {
      abilities() {
        const length = ask(ul.info, INFO.rangeCount)
        const ranges = Array.from({ length }, (_, index) => ask(ul.info, INFO.range, index))
        return {
          inputs: ask(ul.info, INFO.inputs),
          rangesVolts: MCC_RANGES_VOLTS.filter((volts) => ranges.includes(RANGES[volts])),
          highestRateHz: ask(ul.realInfo, INFO.highestRate),
          highestTotalRateHz: ask(ul.realInfo, INFO.highestTotalRate),
        }
      },
      scan(channels, rateHz, length) {
        check(ul.connect(handle))
        const queue = Buffer.alloc(channels.length * QUEUE_ELEMENT_BYTES)
        channels.forEach(({ input, rangeVolts }, index) => {
          const fields = Int32Array.of(input, SINGLE_ENDED, RANGES[rangeVolts])
          queue.set(new Uint8Array(fields.buffer), index * QUEUE_ELEMENT_BYTES)
        })
        check(ul.queue(handle, queue, channels.length))

        ring = koffi.alloc('double', length)
        const rate = [rateHz]
        const [first, last] = [channels[0], channels.at(-1)!]
        const inputs = [first.input, last.input, SINGLE_ENDED, RANGES[first.rangeVolts]]
        check(ul.scan(handle, ...inputs, length / channels.length, rate, CONTINUOUS, 0, ring))
        const status = Buffer.alloc(STATUS_BYTES)
        return {
          rateHz: rate[0],
          delivered() {
            check(ul.status(handle, [0], status))
            return Number(status.readBigUint64LE(8))
          },
          copy: (start, count) => koffi.decode(ring, 8 * start, 'double', count),
        }
      },
      // These report an error for a device that has gone, and do their work all the same.
      close() {
        if (ring) ul.stop(handle)
        ul.disconnect(handle)
        ul.release(handle)
        if (ring) koffi.free(ring)
      },
    }
  }

  return { list, open }
}
