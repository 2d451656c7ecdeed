import { UserError } from '../../user-error.ts'
import type { Reading } from '../../vocabulary.ts'
import { textBlocks, type File } from '../file.ts'
import { splitCells } from '../text/cells.ts'
import { factsOf, readProperties, statedTime } from '../text/properties.ts'
import { findSeparator } from '../text/separator.ts'
import { findGrid, unitInHeader, type GridTable } from './grid-table.ts'
import { countsOf, fromSetClock, type Shot } from './picture.ts'

/** A picture's longer side is at most this many times its shorter. A recording's is far more. */
const LONGEST_SHAPE = 4
/** The smallest cameras have 32×24 pixels, and few recordings have as many channels. */
const LEAST_PLAIN_SIDE = 24
/** Room for the lines above a grid. */
const HEADER_LINES = 100
/** The text of the largest sensor's grid, several times over. */
const MOST_BYTES = 50e6
/** Enough to hold two rows of the widest grid. */
const PROBE_CHARACTERS = 60_000
/** Neighbours in a scene differ by less than this share of its spread, and in noise by more. */
const SCENE_ROUGHNESS = 0.7

const linesOf = (file: File) => [...textBlocks(file)].join('').split('\n')

/**
 * A table is a grid if it has a picture's shape and the user or its header states a unit of temperature, or if it
 * is too wide and too smooth to be anything else.
 */
export function isGrid(file: File, { frames, channels, rateHz }: Reading): boolean {
  if (file.size > MOST_BYTES || !mayBeGrid(file)) return false
  const table = findGrid(linesOf(file))
  const [short, long] = [table.width, table.height].sort((a, b) => a - b)
  if (short < 2 || long > LONGEST_SHAPE * short || table.hasNamedColumns) return false
  const hasUnit = unitInHeader(table.header) !== undefined
  if ((hasUnit || frames?.unit) && !channels?.length && !rateHz) return true
  return short >= LEAST_PLAIN_SIDE && (hasUnit || looksLikeScene(table))
}

/** Turns a long recording away after a look at its first rows. */
function mayBeGrid(file: File): boolean {
  const [opening = ''] = textBlocks({ ...file, size: Math.min(file.size, file.head.length) })
  const lines = opening.slice(0, PROBE_CHARACTERS).split('\n').slice(0, -1)
  const { separator, probes } = findSeparator(lines)
  const widest = probes.reduce((a, b) => (b.length > a.length ? b : a))
  // Twice the room, since a character may take two bytes.
  const rows = file.size / (2 * (widest.length + 1))
  return rows < LONGEST_SHAPE * splitCells(widest, separator).length + HEADER_LINES
}

function looksLikeScene(table: GridTable): boolean {
  const { width } = table
  const values = table.values({ lenient: true }).filter((value) => !Number.isNaN(value))
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length
  let [spread, across, down] = [0, 0, 0]
  for (let at = width; at < values.length; at++) {
    spread += Math.abs(values[at] - mean)
    across += Math.abs(values[at] - values[at - 1])
    down += Math.abs(values[at] - values[at - width])
  }
  // Vibration and sound swing about zero, whereas even a blank scene stands well away from it.
  const standsOff = Math.abs(mean) > (3 * spread) / values.length
  return standsOff || Math.max(across, down) < SCENE_ROUGHNESS * spread
}

export function readGrid(file: File, { frames, dateOrder }: Reading): Shot {
  const stated = frames?.unit
  const table = findGrid(linesOf(file))
  const { width, height, header } = table
  const unit = unitInHeader(header) ?? stated
  if (stated && stated !== unit) {
    throw new UserError(
      `The stated unit is ${stated}, but the file says ${unit}.`,
      `State the unit as ${unit}, or correct the file.`,
    )
  }
  const picture = { width, height, ...countsOf(table.values(), unit) }
  const facts = factsOf(
    header.flatMap((line) => readProperties(line, '\t')),
    '.',
  )
  return { picture, time: fromSetClock(statedTime(facts, dateOrder)), format: 'Temperature grid' }
}
