/** Bytes cross from the main process in base 64. */
export function fromBase64(packed: string): Uint8Array<ArrayBuffer> {
  const text = atob(packed)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

export const base64Of = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '')
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })

/** Samples cross both ways as float32. */
export const unpackFloats = (packed: string) => new Float32Array(fromBase64(packed).buffer)

export function packFloats(parts: Float32Array[]): string {
  const texts = parts.map(({ buffer }) =>
    Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(''),
  )
  return btoa(texts.join(''))
}
