import { MCC_RANGES_VOLTS } from '../../vocabulary.ts'
import { loadLibrary } from '../native.ts'
import { checker, descriptorType, inventory, trouble, USB } from './library.ts'
import type { Abilities, Attached, Board, MccLibrary } from './library.ts'

/** From cbw.h and mcculw. */
const DESCRIPTOR_BYTES = 720
const RANGES = { 10: 1, 5: 0, 2: 14, 1: 4 }
const BACKGROUND_CONTINUOUS_IN_VOLTS = 0x13
const ANALOG_IN = 1
const BOARD_INFO = 2
const INPUT_COUNT = 7
const RATE_WARNING = 37
const ERRORS = {
  busy: [22, 1026, 1027],
  unplugged: [5, 159, 161, 343],
  overrun: [29, 171],
  settings: [16, 24, 30, 36, 41],
}

const USB_1608FS_PLUS = 234
const PACER_HZ = 40e6

/** This library cannot be asked for rates or ranges, so other models get modest ones. */
const limitsOf = (productId: number): Omit<Abilities, 'inputs'> =>
  productId === USB_1608FS_PLUS
    ? { rangesVolts: [...MCC_RANGES_VOLTS], highestRateHz: 100_000, highestTotalRateHz: 400_000 }
    : { rangesVolts: [10], highestRateHz: 48_000, highestTotalRateHz: 48_000 }

const boardsInUse = new Set<number>()

/** MCC's Universal Library for Windows, where a `long` has 32 bits. */
export function loadUniversal(names: string[]): MccLibrary {
  const library = loadLibrary(
    names,
    'MCC’s driver, cbw64.dll,',
    'Install InstaCal from Measurement Computing (Digilent), and start Millwright again.',
  )
  const bind = (signature: string) => library.func(signature)
  const cb = {
    list: bind('int cbGetDaqDeviceInventory(uint32_t, void *, _Inout_ int *)'),
    create: library.func('cbCreateDaqDevice', 'int', ['int', descriptorType(DESCRIPTOR_BYTES)]),
    config: bind('int cbGetConfig(int, int, int, int, _Out_ int *)'),
    allocate: bind('void *cbScaledWinBufAlloc(int32_t)'),
    queue: bind('int cbALoadQueue(int, int16_t *, int16_t *, int)'),
    scan: bind('int cbAInScan(int, int, int, int32_t, _Inout_ int32_t *, int, void *, int)'),
    status: bind('int cbGetIOStatus(int, _Out_ int16_t *, _Out_ int32_t *, _Out_ int32_t *, int)'),
    copy: bind('int cbScaledWinBufToArray(void *, void *, int32_t, int32_t)'),
    stop: bind('int cbStopIOBackground(int, int)'),
    free: bind('int cbWinBufFree(void *)'),
    release: bind('int cbReleaseDaqDevice(int)'),
  }
  const check = checker(ERRORS, bind('int cbGetErrMsg(int, void *)'))
  // Boards are found afresh, and an error is returned and never shown in a dialog.
  bind('int cbIgnoreInstaCal()')()
  bind('int cbErrHandling(int, int)')(0, 0)

  function open({ descriptor, productId }: Attached): Board {
    let board = 0
    while (boardsInUse.has(board)) board++
    check(cb.create(board, descriptor))
    boardsInUse.add(board)
    let ring: bigint | null = null

    return {
      abilities() {
        const inputs = [0]
        check(cb.config(BOARD_INFO, board, 0, INPUT_COUNT, inputs))
        return { inputs: inputs[0], ...limitsOf(productId) }
      },
      scan(channels, rateHz, length) {
        const inputs = channels.map(({ input }) => input)
        const ranges = channels.map(({ rangeVolts }) => RANGES[rangeVolts])
        check(cb.queue(board, inputs, ranges, channels.length))
        ring = cb.allocate(length)
        if (!ring) throw trouble('failed', 'it has no memory for the samples')

        const rate = [Math.floor(rateHz)]
        const options = BACKGROUND_CONTINUOUS_IN_VOLTS
        // The queue names the inputs, and these bounds only agree with it on their number.
        const code = cb.scan(board, 0, inputs.length - 1, length, rate, ranges[0], ring, options)
        if (code !== RATE_WARNING) check(code)
        let total = 0
        return {
          // The library drops the rate's fraction, which the pacer's whole divider gives back.
          rateHz:
            productId === USB_1608FS_PLUS ? PACER_HZ / Math.round(PACER_HZ / rate[0]) : rate[0],
          delivered() {
            const count = [0]
            check(cb.status(board, [0], count, [0], ANALOG_IN))
            // The count wraps within hours, so only its change modulo 2³² means anything.
            total += (count[0] - total) >>> 0
            return total
          },
          copy(first, count) {
            const volts = new Float64Array(count)
            check(cb.copy(ring, volts, first, count))
            return volts
          },
        }
      },
      close() {
        if (ring) cb.stop(board, ANALOG_IN)
        cb.release(board)
        if (ring) cb.free(ring)
        boardsInUse.delete(board)
      },
    }
  }

  return {
    list: () => inventory(DESCRIPTOR_BYTES, (bytes, count) => check(cb.list(USB, bytes, count))),
    open,
  }
}
