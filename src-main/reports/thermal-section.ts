import type { Content } from 'pdfmake'
import { degrees, riseText, THERMAL_PALETTES, type SpanC } from '../vocabulary.ts'
import type { ThermalEvidence } from './content.ts'
import { pngAddress } from './front-page.ts'
import { COLOURS, facts, figureColumns, heading, NONE, table, TEXT_WIDTH } from './style.ts'
import { together } from './style.ts'
import { shortMoment } from './wording.ts'

/** In points: the room for each picture, and for the colour scale beside them. */
const PICTURE = { width: 222, height: 200, gap: 8 }
const CAPTION_HEIGHT = 14
const SCALE_WIDTH = 9
const SCALE_STEPS = 4

export function thermalSection(evidence: ThermalEvidence): Content {
  const { camera, summary, regions, settings, span } = evidence
  const shown = (value: number | null, spell = degrees) => (value === null ? NONE : spell(value))
  const rows = regions.map(({ name, box, maxC, meanC, riseK }, at) => [
    String(at + 1),
    box ? name : `${name} (not in view)`,
    ...(span ? [shown(maxC), shown(meanC), shown(riseK, riseText)] : []),
  ])
  const figures = span ? figureColumns(['Highest', 'Mean', 'Rise over baseline'], 70) : []
  const half = Math.ceil(settings.length / 2)
  return [
    together(
      heading(`Thermogram (camera: ${camera})`),
      { text: summary, marginBottom: 5 },
      drawing(evidence),
      {
        columns: [facts(settings.slice(0, half), 104), facts(settings.slice(half), 104)],
        columnGap: 12,
        marginTop: 5,
      },
    ),
    rows.length > 0 ? table([['No.', 18], ['Region'], ...figures], rows) : [],
  ]
}

const label = (x: number, y: number, text: string, colour = COLOURS.muted) =>
  `<text x="${x}" y="${y}" font-size="7.5" fill="${colour}">${text}</text>`

/** It holds numbers and dates alone. The regions' names are in the table. */
function drawing({ pictures, regions, span }: ThermalEvidence): Content {
  const [frame] = pictures
  const zoom = Math.min(PICTURE.width / frame.width, PICTURE.height / frame.height)
  const [width, height] = [zoom * frame.width, zoom * frame.height]
  const images = pictures.map(({ png, time }, at) => {
    const x = at * (width + PICTURE.gap)
    const when = time === null ? 'date not recorded' : shortMoment(time)
    return `<image x="${x}" width="${width}" height="${height}" preserveAspectRatio="none" href="${pngAddress(png)}"/>
      ${label(x, height + 10, `${at === 0 ? 'Frame' : 'Baseline'}, ${when}`)}`
  })
  const boxes = regions.map(({ box }, at) => {
    if (!box) return ''
    const [x, y] = [box.x, box.y].map((place) => Math.max(0, zoom * place))
    const right = Math.min(width, Math.max(x + 3, zoom * (box.x + box.width)))
    const bottom = Math.min(height, Math.max(y + 3, zoom * (box.y + box.height)))
    const outline = `<rect x="${x}" y="${y}" width="${right - x}" height="${bottom - y}" fill="none"`
    const [tagWidth, tagY] = [at < 9 ? 8 : 12, Math.max(0, y - 9)]
    return `${outline} stroke="black" stroke-width="1.6"/>${outline} stroke="white" stroke-width="0.7"/>
      <rect x="${x}" y="${tagY}" width="${tagWidth}" height="9" fill="white"/>
      ${label(x + 2, tagY + 7.2, String(at + 1), COLOURS.text)}`
  })
  const scale = span ? colourScale(span, pictures.length * (width + PICTURE.gap), height) : ''
  const size = `width="${TEXT_WIDTH}" height="${height + CAPTION_HEIGHT}"`
  return { svg: `<svg ${size}>${[...images, ...boxes.reverse(), scale].join('')}</svg>` }
}

function colourScale([coldC, hotC]: SpanC, x: number, height: number): string {
  const stops = THERMAL_PALETTES.iron.map(
    (colour, at, all) => `<stop offset="${at / (all.length - 1)}" stop-color="${colour}"/>`,
  )
  const ticks = Array.from({ length: SCALE_STEPS + 1 }, (_, step) => {
    const share = step / SCALE_STEPS
    const y = Math.min(height, Math.max(6, height * (1 - share) + 2.5))
    return label(x + SCALE_WIDTH + 3, y, degrees(coldC + share * (hotC - coldC)))
  })
  return `<linearGradient id="scale" x1="0" y1="1" x2="0" y2="0">${stops.join('')}</linearGradient>
    <rect x="${x}" width="${SCALE_WIDTH}" height="${height}" fill="url(#scale)" stroke="${COLOURS.faint}" stroke-width="0.4"/>
    ${ticks.join('')}`
}
