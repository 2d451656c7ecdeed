/** Samples cross to and from the main process as float32 in base 64. */
export function unpackFloats(packed: string): Float32Array {
  const text = atob(packed)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at)
  return new Float32Array(bytes.buffer)
}

export function packFloats(parts: Float32Array[]): string {
  const texts = parts.map(({ buffer }) =>
    Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(''),
  )
  return btoa(texts.join(''))
}
