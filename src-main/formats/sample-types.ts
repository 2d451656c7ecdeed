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
  float32: { size: 4, read: (view, at, little) => view.getFloat32(at, little) },
  float64: { size: 8, read: (view, at, little) => view.getFloat64(at, little) },
} satisfies Record<string, SampleType>

/** Samples as they lie in a file. */
export interface StoredValues {
  bytes: Buffer
  type: SampleType
  littleEndian: boolean
}

/** Fills `target` with every `stride`th value, starting at value number `first`. */
export function copyValues<Target extends Float32Array | Float64Array>(
  { bytes, type, littleEndian }: StoredValues,
  target: Target,
  first = 0,
  stride = 1,
): Target {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  for (let index = 0; index < target.length; index++) {
    target[index] = type.read(view, (first + index * stride) * type.size, littleEndian)
  }
  return target
}
