import { readFile } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import type { Api } from '../../api/contract.ts'
import { parseNumber } from '../../formats/number.ts'
import { toFailure, UserError } from '../../user-error.ts'
import { SKIP_REASONS, UNDER_A_THOUSAND, type WalkSource } from '../../vocabulary.ts'
import type { WalkView } from '../../workflows/routes/walk-view.ts'
import type { Define } from '../definer.ts'
import { numberOption } from '../options.ts'
import { isoTime } from '../text.ts'
import { KEYS, promptText, readingText, summaryText } from '../walk-text.ts'
import { parseValue } from './enter.ts'

interface WalkOptions {
  route?: string
  asset?: string
  source?: string
  seconds?: number
  due?: boolean
  afresh?: boolean
}

/** Often enough that the walk's device is not released. */
const CONNECT_MS = 60_000

export function addWalkCommand(define: Define): void {
  define<WalkOptions>({
    usage: 'walk',
    summary: 'walk a route with one portable sensor; an unfinished walk is resumed',
    configure: (command) =>
      command
        .option('--route <name>', 'the route')
        .option('--asset <name>', 'in place of a route, this machine’s points')
        .option(
          '--source <source>',
          'mcc:…, settings:FILE.json, typed or simulated; by default the last',
        )
        .addOption(
          numberOption('--seconds <n>', 'the length of each reading (2)', UNDER_A_THOUSAND),
        )
        .option('--due', 'only the points that are due or missed')
        .option('--afresh', 'end an unfinished walk, and start another')
        .addHelpText('after', `\n${KEYS}`),
    async run({ api, assetId, options, print }) {
      const walked = {
        routeId: options.route ? (await api.routes.find({ name: options.route })).id : null,
        assetId: options.asset ? await assetId() : null,
      }
      const offer = await api.routes.walkOffer(walked)
      const source = options.source ? await sourceNamed(options.source) : offer.source
      if (!source || source.kind === 'sound') {
        throw new UserError(
          source ? 'Sound cards need the screens.' : 'No source has been chosen for a walk yet.',
          'Name one with --source, such as typed or mcc:0=probe:vibration:g:100.',
        )
      }
      const { walkId } = await api.routes.startWalk({
        ...walked,
        source,
        recordSeconds: options.seconds,
        dueOnly: options.due,
        afresh: options.afresh,
      })
      await api.routes.connect({ walkId })
      const staying = setInterval(() => api.routes.connect({ walkId }), CONNECT_MS)
      const end = await converse(api, walkId, ({ simulated, reading }) => {
        const json = { simulated, ...reading!, lastTime: isoTime(reading!.lastTime) }
        print({
          json: { ...json, pointId: undefined, spectra: undefined },
          text: readingText(reading!, simulated),
        })
      }).finally(() => clearInterval(staying))
      await api.routes.stop({ walkId, end })
      const summary = await api.routes.summary({ walkId })
      const json = {
        ...summary,
        startedAt: isoTime(summary.startedAt),
        endedAt: isoTime(summary.endedAt),
        notes: summary.notes.map((note) => ({ ...note, time: isoTime(note.time) })),
      }
      return { json, text: summaryText(summary) }
    },
  })
}

async function sourceNamed(text: string): Promise<WalkSource> {
  if (text === 'simulated' || text === 'rig') return { kind: 'simulated' }
  if (text === 'typed') return { kind: text }
  const { settings } = (await import('../../acquisition/source-text.ts')).parseSourceText(text)
  if (settings.kind === 'mcc' || settings.kind === 'sound') return settings
  throw new UserError('That source is no portable sensor.', 'Use mcc:…, typed or simulated.')
}

/** Takes a line of the standard input for each step. Gives whether the walk is to end. */
async function converse(api: Api, walkId: number, show: (view: WalkView) => void) {
  let view = await api.routes.walk({ walkId })
  console.error(`${KEYS}\n${promptText(view)}`)
  const input = createInterface({ input: process.stdin })
  try {
    for await (const line of input) {
      const [, letter, rest] = /^\s*(\S*)\s*(.*?)\s*$/s.exec(line)!
      const key = letter.toLowerCase()
      if (key === 'e' || (key === '' && view.pointId === null)) return true
      if (key === 'q') break
      try {
        view = await stepFor(api, view, key, rest)
        if (['', 'k', 'v'].includes(key) && view.reading) show(view)
      } catch (error) {
        const { reason, remedy } = toFailure(error)
        if (remedy === null) throw error
        console.error(`${reason} ${remedy}`)
      }
      console.error(promptText(view))
    }
    return view.pointId === null
  } finally {
    input.close()
  }
}

async function stepFor(api: Api, view: WalkView, key: string, rest: string): Promise<WalkView> {
  const { id: walkId, machine } = view
  const pointId = view.pointId ?? view.previousId!
  const at = { walkId, pointId }
  const assetId = machine!.id
  switch (key) {
    case '':
      return api.routes.take(at)
    case 'k':
      return api.routes.keep(at)
    case 'b':
      return api.routes.goTo({ walkId, pointId: view.previousId ?? pointId })
    case 'f':
      return api.routes.goTo({ walkId, pointId: view.nextId ?? pointId })
    case 's':
      return api.routes.skip({ ...at, whole: 'point', reason: rest || SKIP_REASONS[1] })
    case 'm':
      return api.routes.skip({ ...at, whole: 'machine', reason: rest || SKIP_REASONS[0] })
    case 'r':
      return api.routes.setSpeed({ ...at, rpm: rest ? parseNumber(rest) : null })
    case 'v': {
      const { sensor } = machine!.points.find(({ id }) => id === pointId)!
      const value = parseValue(rest.includes('=') ? rest : `${sensor}=${rest}`)
      return api.routes.enter({ ...at, value })
    }
    case 'n':
      if (!rest) throw new UserError('The note is empty.', 'Write it after the n.')
      await api.plant.saveEvent({ assetId, kind: 'inspection', note: rest })
      return view
    case 'p': {
      const measurementId = machine!.measurementId ?? undefined
      await api.photographs.add({ assetId, measurementId, picture: await readFile(rest, 'base64') })
      return view
    }
    default:
      throw new UserError(`"${key}" is no step of a walk.`, KEYS)
  }
}
