import type { Content } from 'pdfmake'
import {
  CHECK_TITLES,
  checkLimits,
  checkValue,
  degrees,
  kelvins,
  riseText,
  THERMAL_PALETTES,
} from '../vocabulary.ts'
import type { Check, SpanC, TurnedBox } from '../vocabulary.ts'
import { pngAddress } from './front-page.ts'
import {
  COLOURS,
  facts,
  figureColumns,
  heading,
  levelCell,
  NONE,
  table,
  TEXT_WIDTH,
} from './style.ts'
import { together, type Column } from './style.ts'
import { shortDayOrMoment } from './wording.ts'

export interface ThermalEvidence {
  camera: string
  /** The frame, then its baseline if it has one. Boxes are in pixels of `width` × `height`. */
  pictures: { png: Buffer; width: number; height: number; time: number | null }[]
  /** The visible-light JPEG that came with the frame. */
  photograph: Buffer | null
  /** Null for a palette picture, which holds no temperatures. */
  span: SpanC | null
  regions: {
    name: string
    box: TurnedBox | null
    maxC: number | null
    meanC: number | null
    riseK: number | null
    overLikeK?: number | null
  }[]
  checks: Check[]
  /** The rise and its priority, or why there is none. */
  summary: string
  settings: [name: string, value: string][]
}

/** In points: the most room for a picture, and that for the colour scale and its figures. */
const PICTURE = { width: 280, height: 200, gap: 8 }
const SCALE = { width: 9, room: 52, steps: 4 }
const CAPTION_HEIGHT = 14

export const thermalSection = (evidence: ThermalEvidence): Content => [
  together(
    heading(`Thermogram (camera: ${evidence.camera})`),
    { text: evidence.summary, marginBottom: 5 },
    drawing(evidence),
    settingsBlock(evidence),
  ),
  checksTable(evidence),
  regionsTable(evidence),
]

export function settingsBlock({ settings }: ThermalEvidence): Content {
  const half = Math.ceil(settings.length / 2)
  const columns = [facts(settings.slice(0, half), 104), facts(settings.slice(half), 104)]
  return { columns, columnGap: 12, marginTop: 5 }
}

const CHECK_COLUMNS: Column[] = [
  ['Level', 44],
  ['Comparison', 74],
  ['Where', 84],
  ['Reads', 42, 'right'],
  ['Mild / Moderate / Fault above', 104, 'right'],
  ['Source of the limits'],
]

export function checksTable({ checks }: ThermalEvidence): Content {
  const rows = checks.map((check) => [
    check.level > 0 ? levelCell(check.level) : { text: 'Within', alignment: 'center' as const },
    CHECK_TITLES[check.indicator],
    check.place ?? 'Not named',
    { text: checkValue(check), bold: true },
    checkLimits(check),
    { text: check.source, fontSize: 7.5, color: COLOURS.muted },
  ])
  return rows.length > 0 ? table(CHECK_COLUMNS, rows) : []
}

type Figure = [title: string, key: 'maxC' | 'meanC' | 'overLikeK' | 'riseK', spell: typeof degrees]

const FIGURES: Figure[] = [
  ['Highest', 'maxC', degrees],
  ['Mean', 'meanC', degrees],
  ['Over like parts', 'overLikeK', kelvins],
  ['Rise over baseline', 'riseK', riseText],
]

/** It has the columns in which some region has a figure. */
export function regionsTable({ regions }: ThermalEvidence): Content {
  const figures = FIGURES.filter(([, key]) => regions.some((one) => typeof one[key] === 'number'))
  const rows = regions.map((region, at) => [
    String(at + 1),
    region.box ? region.name : `${region.name} (not in view)`,
    ...figures.map(([, key, spell]) =>
      typeof region[key] === 'number' ? spell(region[key]) : NONE,
    ),
  ])
  const columns = figureColumns(
    figures.map(([title]) => title),
    70,
  )
  return rows.length > 0
    ? { stack: [table([['No.', 18], ['Region'], ...columns], rows)], marginTop: 4 }
    : []
}

const label = (x: number, y: number, text: string, colour = COLOURS.muted) =>
  `<text x="${x}" y="${y}" font-size="7.5" fill="${colour}">${text}</text>`

/** It holds numbers and dates alone. The regions' names are in the table. */
export function drawing({ pictures, photograph, regions, span }: ThermalEvidence): Content {
  const [frame] = pictures
  const share = (TEXT_WIDTH - SCALE.room) / (pictures.length + (photograph ? 1 : 0)) - PICTURE.gap
  const zoom = Math.min(Math.min(share, PICTURE.width) / frame.width, PICTURE.height / frame.height)
  const [width, height] = [zoom * frame.width, zoom * frame.height]
  const images = pictures.map(({ png, time }, at) => {
    const x = at * (width + PICTURE.gap)
    const when = time === null ? 'date not recorded' : shortDayOrMoment(time)
    return `<image x="${x}" width="${width}" height="${height}" preserveAspectRatio="none" href="${pngAddress(png)}"/>
      ${label(x, height + 10, `${at === 0 ? 'Frame' : 'Baseline'}, ${when}`)}`
  })
  const boxes = regions.map(({ box }, at) => {
    if (!box) return ''
    const [x, y] = [box.x, box.y].map((place) => Math.max(0, zoom * place))
    const right = Math.min(width, Math.max(x + 3, zoom * (box.x + box.width)))
    const bottom = Math.min(height, Math.max(y + 3, zoom * (box.y + box.height)))
    const turn = `rotate(${((box.turn ?? 0) * 180) / Math.PI} ${(x + right) / 2} ${(y + bottom) / 2})`
    const outline = `<rect x="${x}" y="${y}" width="${right - x}" height="${bottom - y}" transform="${turn}" fill="none"`
    // A single pixel is numbered below, where it hides neither itself nor a box's number.
    const tagY = box.width > 1 ? Math.max(0, y - 9) : Math.min(height - 9, bottom + 2)
    const tagWidth = at < 9 ? 8 : 12
    return `${outline} stroke="black" stroke-width="1.6"/>${outline} stroke="white" stroke-width="0.7"/>
      <rect x="${x}" y="${tagY}" width="${tagWidth}" height="9" fill="white"/>
      ${label(x + 2, tagY + 7.2, String(at + 1), COLOURS.text)}`
  })
  const scaleX = pictures.length * (width + PICTURE.gap)
  const scale = span ? colourScale(span, scaleX, height) : ''
  if (photograph) {
    const x = scaleX + SCALE.room
    images.push(`<image x="${x}" width="${TEXT_WIDTH - x}" height="${height}" preserveAspectRatio="xMinYMin meet" href="data:image/jpeg;base64,${photograph.toString('base64')}"/>
      ${label(x, height + 10, 'Visual photograph')}`)
  }
  const size = `width="${TEXT_WIDTH}" height="${height + CAPTION_HEIGHT}"`
  return { svg: `<svg ${size}>${[...images, ...boxes.reverse(), scale].join('')}</svg>` }
}

function colourScale([coldC, hotC]: SpanC, x: number, height: number): string {
  const stops = THERMAL_PALETTES.iron.map(
    (colour, at, all) => `<stop offset="${at / (all.length - 1)}" stop-color="${colour}"/>`,
  )
  const ticks = Array.from({ length: SCALE.steps + 1 }, (_, step) => {
    const share = step / SCALE.steps
    const y = Math.min(height, Math.max(6, height * (1 - share) + 2.5))
    return label(x + SCALE.width + 3, y, degrees(coldC + share * (hotC - coldC)))
  })
  return `<linearGradient id="scale" x1="0" y1="1" x2="0" y2="0">${stops.join('')}</linearGradient>
    <rect x="${x}" width="${SCALE.width}" height="${height}" fill="url(#scale)" stroke="${COLOURS.faint}" stroke-width="0.4"/>
    ${ticks.join('')}`
}
