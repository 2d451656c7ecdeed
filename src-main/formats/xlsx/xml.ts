import { decode, Parser } from 'saxen'
import { undecodable } from '../file.ts'

/** Names come without their prefix. */
interface Listener {
  open?(tag: string, attributes: () => Record<string, string | undefined>): void
  text?(text: string): void
  close?(tag: string): void
}

const local = (name: string) => name.slice(name.indexOf(':') + 1)

export function walkXml(xml: Buffer | undefined, { open, text, close }: Listener): void {
  const parser = new Parser()
  parser.on('openTag', (tag, attributes) => open?.(local(tag), attributes))
  parser.on('text', (value) => text?.(decode(value)))
  parser.on('cdata', (value) => text?.(value))
  parser.on('closeTag', (tag) => close?.(local(tag)))
  try {
    if (xml) parser.parse(new TextDecoder().decode(xml))
  } catch (error) {
    throw undecodable(error, 'its sheets cannot be read')
  }
}

/** The attributes of each such element, or of those inside an element `within`. */
export function elementsOf(xml: Buffer | undefined, wanted: string, within?: string) {
  const found: Record<string, string | undefined>[] = []
  let isInside = !within
  walkXml(xml, {
    open(tag, attributes) {
      if (tag === within) isInside = true
      if (tag !== wanted || !isInside) return
      const named = Object.entries(attributes()).map(([name, value]) => [
        local(name),
        decode(value ?? ''),
      ])
      found.push(Object.fromEntries(named))
    },
    close(tag) {
      if (tag === within) isInside = false
    },
  })
  return found
}
