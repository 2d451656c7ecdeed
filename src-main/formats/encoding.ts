import { isAscii } from 'node:buffer'
import { createRequire } from 'node:module'

const ENCODINGS = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252']

/** Null where the bytes are no text. */
export function decoderFor(bytes: Buffer): TextDecoder | null {
  // Loaded on first use, since most files hold only ASCII and never ask.
  const { chardet } = createRequire(import.meta.url)('jschardet') as typeof import('jschardet')
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    maxBytes: bytes.length,
  })
  // TextDecoder spells "utf-16-le" as "utf-16le".
  return encoding === null ? null : new TextDecoder(encoding.replace('16-', '16'))
}

/** Instruments write UTF-8 or their Windows code page, and do not say which. */
export function decodeText(bytes: Buffer): string {
  return (isAscii(bytes) ? null : decoderFor(bytes))?.decode(bytes) ?? bytes.toString()
}
