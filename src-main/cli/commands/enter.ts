import { parseNumber, quote } from '../../formats/number.ts'
import { parseUnit } from '../../formats/units.ts'
import { counted, moment } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import { mostIn, UNITS } from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { numberOption, withAsset } from '../options.ts'
import { isoTime } from '../text.ts'

interface EnterOptions {
  value: string[]
  time?: string
  rpm?: number
  load?: number
}

export function addEnterCommand(define: Define): void {
  define<EnterOptions>({
    usage: 'enter',
    summary: 'store overall values that were read off a meter',
    configure: (command) =>
      withAsset(command)
        .requiredOption(
          '--value <SENSOR=NUMBER:UNIT>',
          'such as drive=2.8:mm/s, or drive=9:g:peak for one that is no RMS (repeat for more)',
          (text: string, earlier: string[] = []) => [...earlier, text],
        )
        .option('--time <time>', 'such as "2026-03-14 10:30"; now by default')
        .addOption(numberOption('--rpm <rpm>', 'the speed at that time'))
        .addOption(numberOption('--load <load>', 'the load at that time')),
    async run({ api, assetId, options }) {
      const { rpm, load, time: text } = options
      const values = options.value.map(parseValue)
      const { time, ...ids } = await api.measurements.enter({
        assetId: await assetId(),
        time:
          text === undefined ? text : await naming('--time', () => api.imports.parseTime({ text })),
        rpm,
        load,
        values,
      })
      return {
        json: { ...ids, time: isoTime(time) },
        text: `Stored ${counted(values.length, 'value')} at ${moment(time)}. To take that back, use undo-import --import ${ids.importId}.`,
      }
    },
  })
}

export function parseValue(text: string) {
  const [, sensor, number, unitText, scaling] =
    /^(.+)=([^:=]+):([^:=]+)(?::(rms|peak))?$/i.exec(text) ?? []
  if (!sensor) {
    throw new UserError(
      `The value ${quote(text)} is not of the form SENSOR=NUMBER:UNIT.`,
      'Write it like drive=2.8:mm/s, or drive=9:g:peak.',
    )
  }
  const unit = parseUnit(unitText)
  if (!unit) {
    const known = Object.entries(UNITS).flatMap(([name, { kind }]) => (kind ? name : []))
    throw new UserError(`${quote(unitText)} is no known unit.`, `Use one of ${known.join(', ')}.`)
  }
  const value = naming(sensor, () => parseNumber(number, { most: mostIn(unit) }))
  return { sensor, unit, value, isPeak: scaling?.toLowerCase() === 'peak' }
}
