import { Option } from 'commander'
import type { Api } from '../../api/contract.ts'
import { counted, figure, isoTime, shortDay } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { exceptionCause, exceptionTitle, indicatorFacts, isSameName } from '../../vocabulary.ts'
import type { ReviewEvidence } from '../../workflows/review/evidence.ts'
import type { Exception } from '../../workflows/review/exceptions.ts'
import type { Define } from '../definer.ts'
import { numberOption } from '../options.ts'
import { levelName, lines, textTable } from '../text.ts'
import { addBandsCommand } from './bands.ts'

interface ReviewOptions {
  asset?: string
  case?: number
  accept?: boolean
  dismiss?: boolean
  undo?: boolean
}

export function addReviewCommands(define: Define): void {
  define<ReviewOptions>({
    usage: 'review',
    summary: 'list the exceptions still to be reviewed, worst first, or accept or dismiss one',
    configure: (command) =>
      command
        .option('--asset <name>', 'only this machine’s, with the reasons, twins and notes')
        .addOption(numberOption('--case <n>', 'only this case, likewise').conflicts('asset'))
        .addOption(
          new Option('--accept', 'take it off the list, until it worsens').conflicts([
            'dismiss',
            'undo',
          ]),
        )
        .addOption(new Option('--dismiss', 'close its case as a false alarm').conflicts('undo'))
        .option('--undo', 'put it back on the list, and reopen a dismissed case'),
    async run({ api, assetId: find, options }) {
      const { asset, case: number, accept, dismiss, undo } = options
      const assetId =
        number === undefined ? asset && (await find()) : (await api.cases.get({ number })).assetId
      if (!assetId && (accept || dismiss || undo)) {
        throw new UserError('Exceptions are reviewed one at a time.', 'Give --case or --asset.')
      }
      const isChosen = (one: Exception) =>
        number === undefined ? !assetId || one.assetId === assetId : one.case?.number === number
      if (assetId && undo) await api.review.takeBack({ assetId, number })
      const chosen = (await api.review.exceptions()).filter(isChosen)
      if (accept || dismiss) {
        const done = await decide(api, chosen, options)
        const left = await api.review.exceptions()
        return {
          json: { exceptions: left.map(exceptionJson) },
          text: lines(done, `${counted(left.length, 'exception')} left to review.`),
        }
      }
      const evidence = assetId && chosen.length > 0 ? await api.review.evidence({ assetId }) : null
      const grounds = evidence && groundsOf(evidence)
      return {
        json: { exceptions: chosen.map(exceptionJson), ...grounds },
        text: lines(
          chosen.length > 0 ? textTable(COLUMNS, chosen.map(rowOf)) : 'Nothing to review.',
          grounds && groundsText(grounds),
        ),
      }
    },
  })
  addBandsCommand(define)
}

async function decide(api: Api, chosen: Exception[], { accept }: ReviewOptions): Promise<string> {
  if (chosen.length !== 1) {
    throw chosen.length === 0
      ? new UserError('That has nothing waiting to be reviewed.', 'Choose one from the list.')
      : new UserError(
          `"${chosen[0].asset}" has ${chosen.map(exceptionTitle).join(' and ')} to review.`,
          'Take its cases first, with --case.',
        )
  }
  const [one] = chosen
  const number = one.case?.number
  if (accept) {
    await api.review.accept({ assetId: one.assetId, number, stamp: one.stamp })
    return `Accepted: ${exceptionTitle(one)}, ${one.asset}.`
  }
  if (number === undefined) {
    throw new UserError(
      `"${one.asset}" has no case to dismiss.`,
      `${one.action} Until then, --accept takes it off the list.`,
    )
  }
  await api.cases.close({ number, outcome: 'false-alarm' })
  const how =
    one.kind === 'case' ? 'a false alarm, which joins the baseline' : 'a sensor that was taken away'
  return `Closed case ${number} as ${how}. "review --case ${number} --undo" takes that back.`
}

const COLUMNS = ['Exception', 'Asset', 'Level', 'Criticality', 'Problem', 'Action']

const rowOf = (one: Exception) => [
  exceptionTitle(one),
  one.simulated ? `${one.asset} (simulated)` : one.asset,
  levelName(one.level),
  one.criticality,
  exceptionCause(one, shortDay),
  one.action,
]

const exceptionJson = (one: Exception) => ({
  ...one,
  case: one.case?.number ?? null,
  dueBy: isoTime(one.case?.dueBy ?? null),
  stamp: undefined,
})

/** The twins are read at the point and indicator that set the level. */
function groundsOf({ verdict, lead, sensors, twins, notes }: ReviewEvidence) {
  const sensor = sensors.find(({ id }) => id === lead?.sensorId)?.name ?? null
  return {
    reasons: verdict.reasons,
    cautions: verdict.cautions,
    twins: twins.flatMap(({ name, sensors }) => {
      const point = sensors.find((one) => isSameName(one.name, sensor))
      const read = point?.indicators.find(({ indicator }) => indicator === lead?.indicator)
      return read ? { asset: name, sensor, ...read } : []
    }),
    notes: notes.map(({ time, note }) => ({ time: isoTime(time)!, note })),
  }
}

const groundsText = ({ reasons, cautions, twins, notes }: ReturnType<typeof groundsOf>) =>
  lines(
    '',
    ...reasons,
    ...cautions,
    ...twins.map(
      ({ asset, sensor, indicator, value, unit, level }) =>
        `Twin ${asset}: ${indicatorFacts(indicator).title} ${figure(value)} ${unit} at ${sensor}, ${levelName(level) ?? 'no level'}.`,
    ),
    ...notes.map(({ time, note }) => `Note of ${shortDay(Date.parse(time))}: ${note}`),
  )
