import { PARTS, type Operation, type Part, type Temperatures } from './state.ts'

/** Heat capacity over cooling: the mass of iron and oil is slow, and a bearing cap is quick. */
const LAG_SECONDS: Temperatures = {
  motor: 900,
  housing: 1200,
  inputBearing: 240,
  outputBearing: 240,
  brake: 600,
}

/** The temperatures of a machine that has run like this for hours. */
export function settledTemperatures(operation: Operation): Temperatures {
  const rises = risesFromLosses(operation)
  const housingC = operation.ambientC + rises.housing
  return eachPart((part) => (sitsInHousing(part) ? housingC : operation.ambientC) + rises[part])
}

/** The temperatures after `seconds` more of `operation`: a first-order lag for each part. */
export function warm(before: Temperatures, operation: Operation, seconds: number): Temperatures {
  const rises = risesFromLosses(operation)
  const approach = (part: Part, baseC: number, riseBefore: number) =>
    baseC + rises[part] + (riseBefore - rises[part]) * Math.exp(-seconds / LAG_SECONDS[part])
  const inAir = (part: Part) =>
    approach(part, operation.ambientC, before[part] - operation.ambientC)
  return eachPart((part) =>
    sitsInHousing(part)
      ? approach(part, inAir('housing'), before[part] - before.housing)
      : inAir(part),
  )
}

/** In kelvin, once settled: a bearing's over the housing, and the others' over the room. */
function risesFromLosses({ rpm, load, roughness, damage, drivetrain }: Operation): Temperatures {
  if (rpm === 0) return eachPart(() => 0)
  const rubbing = damage.friction * load
  // A strained coupling loads the input bearing, and worn teeth slide more.
  const sizeOf = (kind: string) => (drivetrain?.kind === kind ? drivetrain.size * load : 0)
  return {
    // Iron losses are fixed, and copper losses go with the square of the current.
    motor: 10 + 22 * load ** 2,
    // Churning the oil is fixed, and the teeth's sliding goes with the torque.
    housing: 7 + 12 * load * roughness + 9 * rubbing + 6 * sizeOf('gear-mesh'),
    inputBearing: 2 + 3 * load * roughness + 36 * rubbing + 10 * sizeOf('misalignment'),
    outputBearing: 1 + 2 * load,
    brake: 42 * load,
  }
}

function sitsInHousing(part: Part): boolean {
  return part === 'inputBearing' || part === 'outputBearing'
}

function eachPart(valueOf: (part: Part) => number): Temperatures {
  return Object.fromEntries(PARTS.map((part) => [part, valueOf(part)])) as Temperatures
}
