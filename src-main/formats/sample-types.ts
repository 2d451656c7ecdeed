/// <reference lib="esnext.float16" />
import type { Bytes } from './bytes.ts'

/** How binary formats store a sample: its size in bytes and how to read it. */
export interface SampleType {
  size: number
  read(view: DataView, at: number, littleEndian: boolean): number
}

export const SAMPLE_TYPES = {
  int8: { size: 1, read: (view, at) => view.getInt8(at) },
  uint8: { size: 1, read: (view, at) => view.getUint8(at) },
  int16: { size: 2, read: (view, at, little) => view.getInt16(at, little) },
  uint16: { size: 2, read: (view, at, little) => view.getUint16(at, little) },
  int24: {
    size: 3,
    read: (view, at, little) =>
      view.getInt8(little ? at + 2 : at) * 65536 + view.getUint16(little ? at : at + 1, little),
  },
  int32: { size: 4, read: (view, at, little) => view.getInt32(at, little) },
  uint32: { size: 4, read: (view, at, little) => view.getUint32(at, little) },
  int64: { size: 8, read: (view, at, little) => Number(view.getBigInt64(at, little)) },
  uint64: { size: 8, read: (view, at, little) => Number(view.getBigUint64(at, little)) },
  float16: { size: 2, read: (view, at, little) => view.getFloat16(at, little) },
  float32: { size: 4, read: (view, at, little) => view.getFloat32(at, little) },
  float64: { size: 8, read: (view, at, little) => view.getFloat64(at, little) },
} satisfies Record<string, SampleType>

export type Values = Float32Array | Float64Array

/** Fills `target` with the values that come next in a series. */
export type Cursor = (target: Values) => void

/** Evenly spaced values in a file. */
export interface Run {
  /** Where the first one starts. */
  at: number
  /** Bytes from one value to the next. */
  stride: number
  type: SampleType
  littleEndian: boolean
}

/** Fills `target` from the run's value number `first` on. */
export function copyValues(bytes: Bytes, run: Run, target: Values, first = 0): void {
  const { at, stride, type, littleEndian } = run
  for (let index = 0; index < target.length;) {
    const view = bytes.viewFrom(at + (first + index) * stride, type.size)
    const end = Math.min(
      target.length,
      index + 1 + Math.floor((view.byteLength - type.size) / stride),
    )
    for (let offset = 0; index < end; offset += stride) {
      target[index++] = type.read(view, offset, littleEndian)
    }
  }
}

export function cursorOver(bytes: Bytes, run: Run): Cursor {
  let done = 0
  return (target) => {
    copyValues(bytes, run, target, done)
    done += target.length
  }
}
