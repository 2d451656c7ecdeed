import { moment } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import { EVENT_KINDS, type EventKind } from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { choiceOption, numberOption, withAsset } from '../options.ts'
import { isoTime, textTable } from '../text.ts'

interface EventOptions {
  kind?: EventKind
  time?: string
  note?: string
  after?: number
  edit?: number
  remove?: number
}

export function addEventCommand(define: Define): void {
  define<EventOptions>({
    usage: 'event',
    summary: 'list an asset’s maintenance events, or add, edit or remove one',
    configure: (command) =>
      withAsset(command)
        .addOption(
          choiceOption('--kind <kind>', 'a repair starts a new baseline', Object.keys(EVENT_KINDS)),
        )
        .option('--time <time>', 'such as "2026-03-14 10:30"; now by default')
        .option('--note <text>', 'what was done')
        .addOption(
          numberOption('--after <n>', 'the measurement before it, where they have no dates'),
        )
        .addOption(numberOption('--edit <number>', 'change this event instead of adding one'))
        .addOption(numberOption('--remove <number>', 'remove this event')),
    async run({ api, assetId: find, options }) {
      const assetId = await find()
      const { kind, note, after, edit, remove, time: text } = options
      const isGiven = (kind ?? text ?? note ?? after ?? edit) !== undefined
      if (isGiven && remove !== undefined) {
        throw new UserError('--remove takes no other option.', 'Do one thing at a time.')
      }
      if (remove !== undefined) await api.plant.removeEvent({ assetId, eventId: remove })
      if (isGiven) {
        const time =
          text === undefined ? text : await naming('--time', () => api.imports.parseTime({ text }))
        await api.plant.saveEvent({ assetId, eventId: edit, kind, time, note, after })
      }
      const events = await api.plant.events({ assetId })
      const rows = events.map(({ id, kind, time, note }) => [
        id,
        moment(time),
        EVENT_KINDS[kind],
        note,
      ])
      return {
        json: {
          events: events.map(({ id, kind, time, note }) => ({
            id,
            kind,
            time: isoTime(time),
            note,
          })),
        },
        text:
          rows.length > 0
            ? textTable(['Number', 'Time', 'Kind', 'Note'], rows)
            : 'The asset has no maintenance events.',
      }
    },
  })
}
