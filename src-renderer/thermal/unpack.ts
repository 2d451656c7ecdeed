import type { Thermogram } from '../../src-main/api/constants.ts'
import type { PackedPicture } from './types.ts'

export function unpackThermogram({
  width,
  height,
  radiometric,
  pixels,
}: PackedPicture): Thermogram {
  const text = atob(pixels)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at)
  return radiometric
    ? { width, height, celsius: new Float32Array(bytes.buffer) }
    : { width, height, rgb: bytes }
}
