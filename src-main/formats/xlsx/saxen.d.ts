/** The library ships no types. */
declare module 'saxen' {
  export function decode(text: string): string

  export class Parser {
    on(
      event: 'openTag',
      hear: (tag: string, attributes: () => Record<string, string>) => void,
    ): this
    on(event: 'closeTag' | 'text' | 'cdata', hear: (value: string) => void): this
    parse(xml: string): void
  }
}
