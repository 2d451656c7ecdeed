import type * as Hdf5 from 'h5wasm/node'
import { damaged, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { OpenedFile } from '../recording.ts'
import { accessHdf5, type Hdf5Access } from './hdf5.ts'
import {
  countOf,
  lengthOf,
  LONGEST_TEXT,
  sidesOf,
  widthOf,
  type Matrix,
  type Variables,
} from './matrix.ts'
import { openMat } from './open-mat.ts'

/** HDF5 starts after MATLAB's header. Its first version gives the file's length at this offset. */
const [SUPERBLOCK, LENGTH_OFFSET] = [512, 40]
const [INTEGER, FLOAT, COMPOUND, REFERENCE] = [0, 1, 6, 7]
const NUMERIC_CLASS = /^(double|single|u?int\d+)$/
/** Deflate shrinks nothing further than this. */
const BEST_COMPRESSION = 1032

interface Walk extends Variables {
  file: File
  access: Hdf5Access
  library: typeof Hdf5
  visited: number
}

export async function openMat73(file: File): Promise<OpenedFile> {
  checkLength(file)
  const access = await accessHdf5(file.path)
  const variables = access((root, library) => {
    const walk: Walk = { matrices: [], texts: [], others: [], file, access, library, visited: 0 }
    // MATLAB keeps the insides of cells and objects under names that start with #.
    for (const key of root.keys().filter((name) => !name.startsWith('#'))) {
      visit(root.get(key), key, 0, walk)
    }
    return walk
  })
  return openMat(file, 'MAT v7.3', variables)
}

function checkLength({ head, size }: File): void {
  checkLimit(size, 'bytes of instrument data')
  const superblock = head.subarray(SUPERBLOCK)
  if (superblock.length < LENGTH_OFFSET + 8 || superblock.toString('latin1', 1, 4) !== 'HDF') {
    throw damaged('it has no HDF5 data after its MAT header')
  }
  const claimed = superblock[8] === 0 ? superblock.readBigUInt64LE(LENGTH_OFFSET) : 0
  if (claimed > size) throw damaged(`it claims ${claimed} bytes but has ${size}`)
}

/** Links, which may lead to other files, are not followed. */
function visit(entity: unknown, name: string, depth: number, walk: Walk): void {
  checkLimit(++walk.visited, 'variables')
  checkLimit(depth, 'levels of nesting')
  if (entity instanceof walk.library.Group) visitGroup(entity, name, depth, walk)
  else if (entity instanceof walk.library.Dataset) visitDataset(entity, name, depth, walk)
}

function visitGroup(group: Hdf5.Group, name: string, depth: number, walk: Walk): void {
  if (classOf(group) !== 'struct') return void walk.others.push(`${name} (not plain numbers)`)
  for (const field of group.keys()) {
    const entity = group.get(field)
    // In an array of structs, each field lists a reference for every element, and has no class.
    if (
      entity instanceof walk.library.Dataset &&
      !classOf(entity) &&
      entity.metadata.type === REFERENCE
    ) {
      visitReferences(entity, (index) => `${name}(${index}).${field}`, depth, walk)
    } else visit(entity, `${name}.${field}`, depth + 1, walk)
  }
}

function visitReferences(
  dataset: Hdf5.Dataset,
  nameOf: (index: number) => string,
  depth: number,
  walk: Walk,
): void {
  checkLimit(countOf(dataset.shape ?? []), 'variables')
  const references = [dataset.value].flat() as Hdf5.Reference[]
  references.forEach((reference, index) => {
    visit(dataset.dereference(reference), nameOf(index + 1), depth + 1, walk)
  })
}

function visitDataset(dataset: Hdf5.Dataset, name: string, depth: number, walk: Walk): void {
  const { type, shape: stored, virtual_sources: elsewhere } = dataset.metadata
  if (!stored || countOf(stored) === 0 || elsewhere || 'MATLAB_empty' in dataset.attrs) return
  checkSize(dataset, name, walk.file)
  if (type === REFERENCE) return visitReferences(dataset, (at) => `${name}{${at}}`, depth, walk)
  const kind = classOf(dataset)
  // HDF5 lists the dimensions in the opposite order.
  const sides = sidesOf(stored.toReversed())
  if (kind === 'char') {
    if (type === INTEGER && sides?.rows === 1 && sides.columns <= LONGEST_TEXT) {
      const codes = Array.from(dataset.value as Uint16Array, Number)
      walk.texts.push({ name, text: String.fromCharCode(...codes).trim() })
    }
    walk.others.push(`${name} (text)`)
  } else if (type === COMPOUND) walk.others.push(`${name} (complex numbers)`)
  else if (!NUMERIC_CLASS.test(kind) || (type !== INTEGER && type !== FLOAT)) {
    walk.others.push(`${name} (not plain numbers)`)
  } else if (!sides) walk.others.push(`${name} (${stored.length} dimensions)`)
  else walk.matrices.push({ name, ...sides, open: opener(dataset.path, stored, sides, walk) })
}

/** HDF5 gives zeros for what was never written, so a small file can claim any size. */
function checkSize(dataset: Hdf5.Dataset, name: string, file: File): void {
  const { shape, chunks, size } = dataset.metadata
  const count = countOf(shape!)
  const room = file.size * (dataset.filters.length > 0 ? BEST_COMPRESSION : 1)
  if (count * size > room || size > 16) {
    throw damaged(`${name} does not hold the ${count} numbers that it claims`)
  }
  checkLimit(count * size, 'bytes of instrument data')
  checkLimit(countOf(chunks ?? []) * size, 'bytes of binary data')
}

function opener(
  path: string,
  stored: number[],
  sides: { rows: number; columns: number },
  { access }: Walk,
): Matrix['open'] {
  const timeAxis = stored.lastIndexOf(lengthOf(sides))
  return (channel) => {
    let done = 0
    return (target) => {
      if (target.length === 0) return
      const ranges = stored.map((side, axis): [number, number] => {
        if (axis === timeAxis) return [done, done + target.length]
        return side === widthOf(sides) ? [channel, channel + 1] : [0, 1]
      })
      access((root) => {
        const values = (root.get(path) as Hdf5.Dataset).slice(ranges) as
          Float64Array | BigInt64Array
        for (let at = 0; at < target.length; at++) target[at] = Number(values[at])
      })
      done += target.length
    }
  }
}

const classOf = ({ attrs }: Hdf5.Group | Hdf5.Dataset) => String(attrs.MATLAB_class?.value ?? '')
