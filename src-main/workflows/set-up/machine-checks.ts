import { UserError } from '../../user-error.ts'
import { hasDriveOf, TEMPLATES, withTemplate } from '../../vocabulary.ts'
import type {
  BearingGeometry,
  FittedBearing,
  Machine,
  Shaft,
  TemplateName,
} from '../../vocabulary.ts'

const [MOST_SHAFTS, MOST_SENSORS] = [32, 1024]

/** Refuses a description that no real machine fits. */
export function checkMachine({ bearing, shafts, placements }: Machine): void {
  if (shafts.length > MOST_SHAFTS || placements.length > MOST_SENSORS) {
    throw new UserError(
      `An asset has room for ${MOST_SHAFTS} shafts and ${MOST_SENSORS} sensors.`,
      'Describe it as several assets.',
    )
  }
  shafts.forEach((shaft, at) => checkShaft(shaft, shafts.slice(0, at)))
  for (const one of [bearing, ...placements.map((placement) => placement.bearing)]) {
    if (one) checkBearing(one)
  }
  for (const { sensor, shaft } of placements) {
    if (shafts.some(({ name }) => name === shaft)) continue
    throw new UserError(
      `The sensor "${sensor}" is on a shaft "${shaft}" that the asset does not have.`,
      `Put it on one of: ${namesOf(shafts)}.`,
    )
  }
}

/** A point on a shaft of the wrong speed would be misjudged, so the drive must be known first. */
export function applyTemplate(machine: Machine, template: TemplateName): Machine {
  if (hasDriveOf(machine, template)) return withTemplate(machine, template)
  const [sizes, example] =
    TEMPLATES[template].drive?.by === 'belt'
      ? ['pulleys’ diameters', 'belt 140/280']
      : ['gears’ teeth', 'gear 23/67']
  throw new UserError(
    `The template "${template}" needs the ${sizes}.`,
    `Give its drives too, such as ${example}, with the driver first.`,
  )
}

const namesOf = (shafts: Shaft[]) => shafts.map(({ name }) => name).join(', ')

function checkShaft({ name, drive }: Shaft, earlier: Shaft[]): void {
  if (earlier.some((other) => other.name.toLowerCase() === name.toLowerCase())) {
    throw new UserError(`Two shafts are named "${name}".`, 'Give each its own name.')
  }
  if (earlier.length === 0) {
    if (!drive) return
    throw new UserError(
      `"${name}" is the shaft whose speed is stated, so no other drives it.`,
      'Give the driven shaft another name.',
    )
  }
  if (!drive || !earlier.some((other) => other.name === drive.from)) {
    throw new UserError(
      `The shaft "${name}" is not driven from one that comes before it.`,
      `Drive it from one of: ${namesOf(earlier)}.`,
    )
  }
  if (drive.by === 'gear' && ![drive.driver, drive.driven].every(Number.isInteger)) {
    throw new UserError(
      `The gears that drive "${name}" do not have whole numbers of teeth.`,
      'Correct the counts, or describe the drive as a belt.',
    )
  }
}

function checkBearing(bearing: FittedBearing): void {
  if ('geometry' in bearing) checkGeometry(bearing.geometry)
  if (
    'orders' in bearing &&
    (bearing.orders.bpfo > bearing.orders.bpfi || bearing.orders.ftf >= 1)
  ) {
    throw new UserError(
      'No bearing has these orders: BPFO is never above BPFI, and FTF is below 1.',
      'Give them as multiples of the shaft speed, and check which is which.',
    )
  }
}

export function checkGeometry({ elements, elementMm, pitchMm, contactDegrees }: BearingGeometry) {
  const fits = elementMm > 0 && elementMm <= pitchMm * Math.sin(Math.PI / elements)
  if (!fits || !Number.isInteger(elements) || elements < 3) {
    throw new UserError(
      `No bearing has ${elements} elements of ${elementMm} mm on a pitch circle of ${pitchMm} mm.`,
      'Count one row only, and give both diameters in millimetres.',
    )
  }
  if (contactDegrees < 0 || contactDegrees > 90) {
    throw new UserError(
      `A contact angle of ${contactDegrees}° is not possible.`,
      'Give it in degrees from 0 to 90.',
    )
  }
}
