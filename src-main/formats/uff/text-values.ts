import type { Bytes } from '../bytes.ts'
import { damaged } from '../file.ts'
import { quote } from '../number.ts'
import type { Cursor } from '../sample-types.ts'
import type { Dataset } from './datasets.ts'
import { fortranNumber } from './function-header.ts'

const PIECE_BYTES = 1 << 15
/** Numbers that fill their columns touch, and then the sign parts them. */
const NUMBER = /\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[ed][-+]?\d+|[-+]\d{3}(?![.\d]))?)(?![^-+\s])/iy

/** Of each `width` numbers in a text record, the one at `place`. */
export function openTextValues(
  bytes: Bytes,
  dataset: Dataset,
  width: number,
  place: number,
): Cursor {
  const { count } = dataset.header!
  const numbers = numbersOf(bytes, dataset)
  let done = 0
  return (target) => {
    for (let at = 0; at < target.length; at++, done++) {
      for (let column = 0; column < width; column++) {
        const { value } = numbers.next()
        if (value === undefined) throw damaged(`a record claims ${count} values but holds ${done}`)
        if (column === place) target[at] = value
      }
    }
    if (done < count) return
    // Some writers fill the last line with zeros.
    for (const value of numbers) {
      if (value !== 0) throw damaged(`a record holds more than the ${count} values that it claims`)
    }
  }
}

/** A text record, claiming no more values than it holds. */
export function asHeld(bytes: Bytes, dataset: Dataset): Dataset {
  const { header, binary } = dataset
  if (!header || binary) return dataset
  let numbers = 0
  for (const all = numbersOf(bytes, dataset); !all.next().done;) numbers++
  const count = Math.min(header.count, header.isEven ? numbers : numbers >> 1)
  return { ...dataset, header: { ...header, count } }
}

function* numbersOf(bytes: Bytes, { at, end }: Dataset): Generator<number, undefined> {
  while (at < end) {
    const piece = bytes.slice(at, Math.min(PIECE_BYTES, end - at))
    const lineEnd = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r'))
    const text = piece.toString('latin1', 0, lineEnd + 1 || piece.length)
    const pattern = new RegExp(NUMBER)
    let read = 0
    for (let match; (match = pattern.exec(text)); read = pattern.lastIndex) {
      yield fortranNumber(match[1])
    }
    const [rest] = text.slice(read).trim().split(/\s/, 1)
    if (rest) throw damaged(`a record has ${quote(rest)} among its numbers`)
    at += text.length
  }
}
