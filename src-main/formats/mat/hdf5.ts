import { createContext, runInContext } from 'node:vm'
import type * as Hdf5 from 'h5wasm/node'
import { UserError } from '../../user-error.ts'
import { undecodable } from '../file.ts'

/** Far longer than listing a file or reading a stretch takes. Damage can make the library loop. */
const LONGEST_CALL_MS = 20_000

/** Lends the open file to `work`, and puts its failures into the user's words. */
export type Hdf5Access = <Result>(work: (root: Hdf5.File, library: typeof Hdf5) => Result) => Result

/** A failure leaves the library's memory in doubt, so each one makes the next file load it anew. */
let failures = 0
/** Only a script can be given a time limit. */
const timed = createContext()

export async function accessHdf5(path: string): Promise<Hdf5Access> {
  const address = `${import.meta.resolve('h5wasm/node')}?after=${failures}`
  // eslint-disable-next-line no-restricted-syntax -- the query is what gives a fresh copy
  const library: typeof Hdf5 = await import(/* @vite-ignore */ address)
  const module = await library.ready
  module.activate_throwing_error_handler()
  return (work) => {
    const call = () => {
      const root = new library.File(path, 'r')
      try {
        return work(root, library)
      } finally {
        root.close()
      }
    }
    try {
      return runInContext('call()', Object.assign(timed, { call }), { timeout: LONGEST_CALL_MS })
    } catch (error) {
      if (error instanceof UserError) throw error
      failures++
      throw undecodable(error, 'its HDF5 structure cannot be read')
    }
  }
}
