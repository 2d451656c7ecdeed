import type { Thermogram } from '../../src-main/api/constants.ts'
import { fromBase64, unpackFloats } from '../api/base64.ts'
import type { PackedPicture } from './types.ts'

export function unpackThermogram({
  width,
  height,
  radiometric,
  pixels,
}: PackedPicture): Thermogram {
  return radiometric
    ? { width, height, celsius: unpackFloats(pixels) }
    : { width, height, rgb: fromBase64(pixels) }
}
