import type { FaultOrders, Flaw } from '../../vocabulary.ts'
import { BEARING_FAULTS, patternsOf } from './families.ts'
import { blurHz, isMultiple, knownSourcesHz, type Rotation } from './other-sources.ts'

/** In fewer turns of the shaft, a bearing's lines and the half orders merge with the harmonics. */
export const FEWEST_TURNS = 10

export const FLAW_LIMITS: Record<Flaw, string> = {
  flat: 'The record is flat, so nothing can be concluded. Check the sensor and its cable.',
  clipped:
    'The record is clipped, which makes false harmonics and hides the level, so no fault can be named or ruled out. Measure again with a wider range.',
  settling:
    'The sensor was still settling, so no fault can be named or ruled out. Let it settle, and measure again.',
}

export const LIMITS = {
  kind: 'Only vibration and sound can be diagnosed.',
  noSpeed: 'The speed is not known, so no fault can be named or ruled out. State the shaft speed.',
  stopped: 'The machine was stopped, so there is nothing to diagnose.',
  quiet:
    'The record is under a tenth of its baseline, so the machine was stopped or the sensor has come off. Nothing can be concluded.',
  speedUnseen:
    'No line of the shaft shows near the stated speed, so that speed was used unchecked. If it is more than 2% out, faults will be missed.',
  noGeometry:
    'The bearing is not known, so bearing damage can be neither named nor ruled out. State the bearing or its fault orders.',
  noBand:
    'The record holds nothing high enough to show a bearing’s impacts, so bearing damage cannot be ruled out. Record unfiltered, at 10 kHz or more.',
  lowRate:
    'The sample rate is below 5 kHz, so early bearing damage, which rings higher, cannot be ruled out.',
  sound: 'Sound cannot show unbalance, misalignment or looseness. Those need a vibration sensor.',
  noUnit:
    'The unit is not an acceleration or a velocity, so there is no zone, and unbalance, misalignment and looseness cannot be ruled out.',
  noClass:
    'The machine’s class is not known, so there is no zone, and the shaft’s vibration was judged as for a medium machine on a rigid foundation.',
  otherSpeed: 'The baseline was taken at another speed, so it was not used.',
}

export function tooShort(seconds: number, shaftHz: number): string {
  const [held, needed] = [seconds * shaftHz, FEWEST_TURNS / shaftHz].map((value) =>
    Number(value.toPrecision(2)),
  )
  return `The record is too short: it holds ${held} turns of this sensor’s shaft, so no fault can be named or ruled out. Record at least ${needed} s, and better six times that.`
}

export const tooSlow = (rateHz: number) =>
  `At ${rateHz} Hz the sample rate is too low for this speed, so no fault can be named or ruled out. Check the speed, or record at a higher rate.`

const PARTS = {
  'outer-race': 'the outer race',
  'inner-race': 'the inner race',
  'rolling-element': 'the rolling elements',
  cage: 'the cage',
}

/** Says which of a bearing's lines cannot be told from a shaft's or the mains'. */
export function hiddenLines(orders: FaultOrders, rotation: Rotation, resolutionHz: number) {
  const patterns = patternsOf(orders, rotation.shaftHz)
  const blur = blurHz(resolutionHz, rotation.shaftHz)
  const hidden = BEARING_FAULTS.filter((fault) =>
    knownSourcesHz(rotation).some((baseHz) => isMultiple(patterns[fault].hz, baseHz, blur)),
  )
  return hidden.map(
    (fault) =>
      `At this speed the line of ${PARTS[fault]} falls on a harmonic of a shaft, a gear mesh or the mains, so damage there cannot be ruled out.`,
  )
}
