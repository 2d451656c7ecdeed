import type { Api } from '../../api/contract.ts'
import { naming, UserError } from '../../user-error.ts'
import type { Define } from '../definer.ts'
import { choiceOption, numberOption, repeated, withAsset } from '../options.ts'
import { lines, isoTime, simulatedNote } from '../text.ts'
import { frameText, trendText } from '../thermal-text.ts'
import { parseNumber } from '../../formats/number.ts'
import {
  SURVEY_SCALES,
  UNDER_A_THOUSAND,
  type Box,
  type Corrections,
  type SurveyScale,
} from '../../vocabulary.ts'

interface ThermalOptions {
  asset: string
  camera?: string
  frame?: number
  trend?: boolean
  region?: string[]
  ambientRegion?: string
  removeRegion?: string
  redraw?: boolean
  like?: string[]
  unlike?: string[]
  scale?: SurveyScale
  baseline?: boolean
  emissivity?: number
  reflected?: number
  distance?: number
  air?: number
  humidity?: number
  window?: number
  cameraEmissivity?: number
  asRecorded?: boolean
}

/** As on the screen. `detect` lists the fainter ones too. */
const LEAST_SCORE = 0.5

const CORRECTION_OPTIONS = [
  ['--emissivity <0-1>', 'correct the emissivity: of one frame with --frame, otherwise of all'],
  ['--reflected <°C>', 'correct the reflected temperature'],
  ['--distance <m>', 'correct the distance'],
  ['--air <°C>', 'state the air temperature, which a survey’s parts are held against'],
  ['--humidity <0-1>', 'correct the relative humidity'],
  ['--window <0-1>', 'correct the transmission of an inspection window'],
  ['--camera-emissivity <0-1>', 'what a camera that does not record it was set to'],
]

export function addThermalCommands(define: Define): void {
  define<ThermalOptions>({
    usage: 'thermal',
    summary: 'show a thermal frame’s regions, temperatures and rise, and change what is given',
    configure(command) {
      withAsset(command)
        .option('--camera <name>', 'the sensor or viewpoint, where the asset has several')
        .addOption(
          numberOption('--frame <n>', 'its place in time order, from 1 (default: the last)'),
        )
        .option('--trend', 'also list the temperatures through time')
        .option(
          '--region <NAME=X,Y,WIDTH,HEIGHT>',
          'name a box of this frame, in pixels, and follow it (repeat for more)',
          repeated,
        )
        .option('--ambient-region <NAME=X,Y,WIDTH,HEIGHT>', 'name a box at room temperature')
        .option(
          '--redraw',
          'let those boxes replace the ones that their regions have on this frame',
        )
        .option(
          '--like <[GROUP=]NAME,NAME…>',
          'mark these regions as like parts under like load (repeat for more groups)',
          repeated,
        )
        .option('--unlike <name>', 'take a region out of its group of like parts', repeated)
        .addOption(
          choiceOption(
            '--scale <parts>',
            'the limits for like parts and the air',
            Object.keys(SURVEY_SCALES),
          ),
        )
        .option('--remove-region <name>', 'stop following a region')
        .option('--baseline', 'make this frame the baseline')
        .option('--no-baseline', 'take the baseline from the first frames again')
      for (const [flags, text] of CORRECTION_OPTIONS)
        command.addOption(numberOption(flags, text, UNDER_A_THOUSAND))
      command.option('--as-recorded', 'take the corrections back')
    },
    async run({ api, options }) {
      const { id: assetId, simulated } = await api.assets.find({ name: options.asset })
      const request = { assetId, camera: options.camera }
      const { ids } = await api.thermal.timeline(request)
      const frameId = frameAt(ids, options)
      await changeRegions(api, frameId, options)
      await markLikeParts(api, frameId, options)
      if (options.scale) await api.survey.chooseScale({ frameId, scale: options.scale })
      const notes = await correct(api, assetId, frameId, options)
      if (options.baseline !== undefined) {
        await api.thermal.chooseBaseline({ frameId, chosen: options.baseline })
      }

      const { picture, ...view } = await api.thermal.frame({ frameId })
      const found = await api.detector.regions({ frameId })
      const boxes = found.filter(({ score }) => score >= LEAST_SCORE)
      const figures = await api.thermal.measure({ frameId, boxes })
      const detected = boxes.map((region, at) => ({ ...region, figures: figures[at] }))
      const place = { frame: ids.indexOf(frameId) + 1, frames: ids.length }
      const facts = { ...place, width: picture.width, height: picture.height, ...view, detected }
      const trend = options.trend ? await api.thermal.trend(request) : undefined
      const points = trend?.points.map((point) => ({ ...point, time: isoTime(point.time) }))
      const baseline = view.rise?.baseline
      const rise = view.rise && {
        ...view.rise,
        baseline: baseline && { ...baseline, time: isoTime(baseline.time) },
      }
      return {
        json: {
          simulated,
          ...facts,
          time: isoTime(view.time),
          rise,
          notes,
          trend: trend && { ...trend, points },
        },
        text: lines(
          ...notes,
          frameText(facts, ids),
          trend && trendText(trend, ids),
          simulatedNote(simulated),
        ),
      }
    },
  })
}

function frameAt(ids: number[], { asset, frame = ids.length }: ThermalOptions): number {
  if (ids.length === 0) {
    throw new UserError(`"${asset}" has no thermal frames.`, 'Import some first.')
  }
  if (ids[frame - 1]) return ids[frame - 1]
  throw new UserError(`There is no frame ${frame}.`, `Give a number from 1 to ${ids.length}.`)
}

async function changeRegions(api: Api, frameId: number, options: ThermalOptions) {
  const { region = [], ambientRegion, removeRegion, redraw: redraws } = options
  const named = region.map((text) => naming('--region', () => parseRegion(text)))
  const room = ambientRegion && naming('--ambient-region', () => parseRegion(ambientRegion))
  if (removeRegion !== undefined) {
    const { regions } = await api.thermal.frame({ frameId })
    await api.thermal.removeRegion({ regionId: regionNamed(regions, removeRegion).id })
  }
  for (const one of named) await api.thermal.nameRegion({ frameId, ...one, redraws })
  if (room) await api.thermal.nameRegion({ frameId, ...room, redraws, ambient: true })
}

function regionNamed<Region extends { name: string }>(regions: Region[], wanted: string): Region {
  const held = regions.find(({ name }) => name.toLowerCase() === wanted.trim().toLowerCase())
  if (held) return held
  const names = regions.map(({ name }) => name).join(', ')
  throw new UserError(
    `No region is named "${wanted}".`,
    names ? `There are ${names}.` : 'Name it with --region first.',
  )
}

/** Every name is checked before any region is changed. A group without a name takes its first part's. */
async function markLikeParts(
  api: Api,
  frameId: number,
  { like = [], unlike = [] }: ThermalOptions,
) {
  if (like.length + unlike.length === 0) return
  const { regions } = await api.thermal.frame({ frameId })
  const apart = unlike.map((name) => ({ regionId: regionNamed(regions, name).id, likeGroup: null }))
  const grouped = like.flatMap((text) => {
    const [, group, names] = /^(?:([^=]+)=)?(.*)$/s.exec(text)!
    const parts = [...new Set(names.split(',').map((name) => regionNamed(regions, name)))]
    if (parts.length < 2) {
      throw new UserError(`"${text}" names only one part.`, 'Give at least two, such as L1,L2,L3.')
    }
    return parts.map(({ id }) => ({
      regionId: id,
      likeGroup:
        group ??
        parts
          .map(({ name }) => name)
          .join('/')
          .slice(0, 40),
    }))
  })
  for (const change of [...apart, ...grouped]) await api.thermal.changeRegion(change)
}

function parseRegion(text: string): { name: string; box: Box } {
  const [, name, ...numbers] = /^(.+)=([^,=]+),([^,=]+),([^,=]+),([^,=]+)$/.exec(text) ?? []
  if (!name) {
    throw new UserError(
      `"${text}" is not of the form NAME=X,Y,WIDTH,HEIGHT.`,
      'Write it like bearing=70,60,14,14.',
    )
  }
  const [x, y, width, height] = numbers.map((number) => parseNumber(number))
  return { name, box: { x, y, width, height } }
}

/** What is given is added to the corrections made before. Gives a note for frames that it missed. */
async function correct(api: Api, assetId: number, frameId: number, options: ThermalOptions) {
  const { emissivity, cameraEmissivity, humidity } = options
  const {
    reflected: reflectedC,
    distance: distanceM,
    air: airC,
    window: windowTransmission,
  } = options
  const all = {
    emissivity,
    cameraEmissivity,
    humidity,
    reflectedC,
    distanceM,
    airC,
    windowTransmission,
  }
  const given = Object.entries(all).filter(([, value]) => value !== undefined)
  if (given.length === 0 && !options.asRecorded) return []
  const scope = options.frame === undefined ? 'asset' : 'frame'
  const before = options.asRecorded ? {} : (await api.thermal.frame({ frameId })).corrections[scope]
  const corrections: Corrections = { ...before, ...Object.fromEntries(given) }
  if (scope === 'asset') return (await api.thermal.correctAsset({ assetId, corrections })).notes
  await api.thermal.correctFrame({ frameId, corrections })
  return []
}
