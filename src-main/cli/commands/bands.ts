import type { Api } from '../../api/contract.ts'
import { parseNumber } from '../../formats/number.ts'
import { figure } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  BAND_OBSTACLES,
  BAND_QUANTITIES,
  bandLimitsText,
  bandRangeText,
  isSameName,
  type BandQuantity,
} from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { parseLimits } from '../indicators.ts'
import { choiceOption, withAsset } from '../options.ts'
import { levelName, lines, textTable } from '../text.ts'

type Band = Awaited<ReturnType<Api['review']['bands']>>[number]

interface BandOptions {
  set?: string
  remove?: string
  sensor?: string
  hz?: string
  orders?: string
  quantity?: BandQuantity
  limits?: string
  toTwins?: boolean
}

export function addBandsCommand(define: Define): void {
  define<BandOptions>({
    usage: 'bands',
    summary: 'list your own frequency bands with their last values, or define or remove one',
    configure: (command) =>
      withAsset(command)
        .option('--set <name>', 'define this band, or change it')
        .option('--remove <name>', 'remove this band')
        .option('--sensor <name>', 'the band is this sensor’s; by default every vibration sensor’s')
        .option('--hz <from-to>', 'its edges in Hz, such as 140-160')
        .option('--orders <from-to>', 'its edges in orders of the sensor’s shaft, such as 5.5-6.5')
        .addOption(
          choiceOption('--quantity <name>', 'in mm/s or g RMS', Object.keys(BAND_QUANTITIES)),
        )
        .option('--limits <limits>', 'MILD,MODERATE,FAULT, each a number or "none"; or "auto"')
        .option('--to-twins', 'copy the bands to the asset’s twins'),
    async run({ api, assetId: find, options }) {
      const assetId = await find()
      const { set, remove, sensor = null, toTwins } = options
      refuseIdleOptions(options)
      const before = await api.review.bandRanges({ assetId })
      const known = before.find(
        (band) => isSameName(band.name, set ?? remove ?? '') && isSameName(band.sensor, sensor),
      )
      if (remove !== undefined) {
        if (!known) {
          throw new UserError(
            `There is no band "${remove}" of ${sensor ? `"${sensor}"` : 'the whole asset'}.`,
            'List the bands, and give --sensor for one that is a sensor’s own.',
          )
        }
        await api.review.removeBand({ assetId, id: known.id })
      }
      if (set !== undefined) {
        await api.review.saveBand({
          assetId,
          band: { ...definitionOf(options, known), name: set, sensor },
        })
      }
      const twins = toTwins ? await api.review.copyBands({ assetId }) : []
      const bands = await api.review.bands({ assetId })
      const text = lines(
        bands.length > 0 ? textTable(COLUMNS, bands.flatMap(rowsOf)) : 'No bands of your own.',
        toTwins && `Copied to ${twins.map(({ name }) => name).join(', ')}.`,
      )
      return { json: { bands, copiedTo: twins.map(({ name }) => name) }, text }
    },
  })
}

function refuseIdleOptions({ set, remove, sensor, hz, orders, quantity, limits }: BandOptions) {
  const isDefining = (hz ?? orders ?? quantity ?? limits) !== undefined
  const isIdle = set === undefined && (isDefining || (sensor !== undefined && remove === undefined))
  if (isIdle || (set !== undefined && remove !== undefined) || (hz && orders)) {
    throw new UserError(
      'Those options do not go together.',
      'Give --set NAME with either --hz or --orders, or --remove NAME.',
    )
  }
}

/** What is not given stays as it was. */
function definitionOf(options: BandOptions, known?: Omit<Band, 'readings'>) {
  const { hz, orders, quantity = known?.quantity } = options
  const edges = hz ?? orders
  const range = edges
    ? {
        ...naming(hz ? '--hz' : '--orders', () => parseEdges(edges)),
        axis: hz ? ('Hz' as const) : ('orders' as const),
      }
    : known
  if (!range || !quantity) {
    throw new UserError(
      'A new band needs its edges and its quantity.',
      'Give --hz or --orders, and --quantity velocity or acceleration.',
    )
  }
  if (known?.limits && known.quantity !== quantity && options.limits === undefined) {
    throw new UserError(
      `The band’s limits are in ${BAND_QUANTITIES[known.quantity].unit}.`,
      'Give --limits with the new quantity.',
    )
  }
  const limits =
    options.limits === undefined
      ? known?.limits
      : naming('--limits', () => parseLimits(options.limits!))
  return { from: range.from, to: range.to, axis: range.axis, quantity, limits }
}

function parseEdges(text: string) {
  const parts = text.split(/[-–]/)
  if (parts.length !== 2)
    throw new UserError(`"${text}" is not two edges.`, 'Give them as in 140-160.')
  const [from, to] = parts.map((part) => parseNumber(part.trim()))
  return { from, to }
}

const COLUMNS = ['Band', 'For', 'Range', 'Limits', 'Sensor', 'Level', 'Last value']

function rowsOf(band: Band) {
  const { unit } = BAND_QUANTITIES[band.quantity]
  const own = [band.name, band.sensor ?? 'All sensors', bandRangeText(band), bandLimitsText(band)]
  if (band.readings.length === 0) return [[...own, null, null, 'No reading yet']]
  return band.readings.map(({ sensor, level, value, obstacle }) => [
    ...own,
    sensor,
    levelName(level),
    value === null ? `None: ${BAND_OBSTACLES[obstacle!]}` : `${figure(value)} ${unit}`,
  ])
}
