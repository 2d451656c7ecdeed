import { koffi } from '../native.ts'
import { cameraTrouble } from './backend.ts'

/** A COM object. */
export type Pointer = bigint

export const OUT_POINTER = '_Out_ void **'

/** A GUID as it lies in memory: its first three groups are little-endian. */
export function guid(text: string): Buffer {
  const groups = text.split('-').map((group) => Buffer.from(group, 'hex'))
  return Buffer.concat(groups.map((bytes, index) => (index < 3 ? bytes.reverse() : bytes)))
}

const CAUSES: Record<string, 'unplugged' | 'busy' | 'permission'> = {
  C00D3EA2: 'unplugged',
  C00D3EA3: 'busy',
  C00D3704: 'busy',
  80070005: 'permission',
}

export function check(result: number): void {
  if (result >= 0) return
  const code = (result >>> 0).toString(16).toUpperCase()
  throw cameraTrouble(CAUSES[code] ?? 'failed', `Windows error 0x${code}`)
}

/** The object that `call` writes to its last argument. */
export function made(call: (out: (Pointer | null)[]) => number): Pointer {
  const out = [null]
  check(call(out))
  return out[0]!
}

/** The method in `slot` of an object's table of functions. */
export function method(slot: number, ...parameters: string[]) {
  const type = koffi.proto(`int32_t (${['void *', ...parameters].join(', ')})`)
  const known = new Map<Pointer, ReturnType<typeof koffi.decode>>()
  function functionOf(object: Pointer) {
    const table = koffi.decode(object, 'void *')
    const address = koffi.decode(table, slot * koffi.sizeof('void *'), 'void *')
    if (!known.has(address)) known.set(address, koffi.decode(address, type))
    return known.get(address)
  }
  const call = (object: Pointer, ...values: unknown[]): number =>
    functionOf(object)(object, ...values)
  call.inBackground = (object: Pointer, ...values: unknown[]) =>
    new Promise<number>((resolve, reject) =>
      functionOf(object).async(object, ...values, (error: Error | null, result: number) =>
        error ? reject(error) : resolve(result),
      ),
    )
  return call
}
