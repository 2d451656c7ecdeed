import { raisedOf, watchedOf } from '../../health/asset-state.ts'
import { awaitsRepairCheck } from '../../health/case.ts'
import { signText } from '../../health/explanation/reasons.ts'
import { isAbsolute } from '../../health/grade.ts'
import { isUnwell } from '../../health/reading.ts'
import { resumeAlarms } from '../../history/alarms.ts'
import {
  endCase,
  getCase,
  logCase,
  storeWork,
  unendCase,
  type StoredCase,
} from '../../history/cases.ts'
import { deleteEvent, listEvents, listRepairs, storeEvent } from '../../history/events.ts'
import { markChanged } from '../../history/health/summaries.ts'
import { rowsBetween } from '../../history/health/timeline.ts'
import type { Workspace } from '../../history/workspace.ts'
import { clipped, moment } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import {
  FAULT_TITLES,
  FAULTS,
  foundTitle,
  outcomeText,
  type CaseOutcome,
} from '../../vocabulary.ts'
import { openGrader } from '../health/premises.ts'
import { stateAt } from '../health/replay.ts'
import { saveEvent } from '../plant/events.ts'
import { labelFalseAlarm, labelFault, takeLabelsBack } from './labels.ts'

export interface Closing {
  number: number
  /**
   * By default the one on record, or else a false alarm. While it stays the same, so do a `found` and
   * a `note` that are left out. A failed sensor's case has none: it is closed as taken away.
   */
  outcome?: CaseOutcome
  /** The fault that was there. For a confirmed case, by default the one that was reported. */
  found?: string | null
  note?: string | null
  /** Records a repair, unless one is recorded already. Without it a raised machine's case stays open. */
  repaired?: boolean
  /** By default `time`, or just before the reading that ended the case. */
  repairedAt?: number
  /** When the engineer closed it. By default now. */
  time?: number
}

/** The condition of a confirmed case that neither the engine nor the engineer has named. */
const UNNAMED = 'Unspecified fault'

/**
 * Records what was found, and labels the case's measurements with it. The asset must be graded
 * before and after: that decides whether the case stays closed. Gives how many were labelled.
 */
export function closeCase(workspace: Workspace, closing: Closing): number {
  return workspace.transaction(() => {
    const known = getCase(workspace, closing.number)
    const { number, assetId, kind, status } = known
    const { outcome = known.outcome ?? 'false-alarm', time = Date.now() } = closing
    const kept = outcome === known.outcome ? known : null
    const { note = kept?.outcomeNote ?? null, found: named = kept?.found } = closing
    if (status === 'closed' && (!known.awaitsOutcome || !closing.outcome)) {
      throw new UserError(
        `Case ${number} is already closed.`,
        known.awaitsOutcome
          ? 'Say what was found (--outcome KIND).'
          : 'If that was a mistake, reopen it first (--reopen N).',
      )
    }
    const log = (text: string) => logCase(workspace, number, `${text}. ${note ?? ''}`.trim(), time)
    markChanged(workspace, assetId)
    if (kind === 'sensor') {
      endCase(workspace, number, 'closed', time)
      storeWork(workspace, number, { outcomeNote: note })
      log('Closed: the sensor was taken away')
      return 0
    }

    const found = foundOf(known, outcome, { ...closing, found: named })
    // An earlier outcome must leave no labels behind.
    takeLabelsBack(workspace, known)
    const repair =
      found && closing.repaired
        ? recordRepair(workspace, { ...known, found, outcomeNote: note }, closing)
        : null
    if (!found && status === 'open') refuseOverLimit(workspace, known)
    const { count, labelChangeId } = found
      ? labelFault(workspace, known, found, repair)
      : labelFalseAlarm(workspace, known)
    const repairId = repair?.id ?? null
    storeWork(workspace, number, { outcome, found, outcomeNote: note, labelChangeId, repairId })
    if (repair) storeWork(workspace, number, { progress: 'done' })
    if (!found) endCase(workspace, number, 'false-alarm', time)
    else if (repair && status === 'open') endCase(workspace, number, 'repaired', repair.time)
    log(outcomeText({ outcome, found })! + (repair ? `. Repaired on ${moment(repair.time)}` : ''))
    return count
  })
}

/** The condition to label with. Null for a false alarm. */
function foundOf({ fault }: StoredCase, outcome: CaseOutcome, closing: Closing): string | null {
  const given = closing.found?.toLowerCase()
  const named = FAULTS.find((one) => [one, FAULT_TITLES[one].toLowerCase()].includes(given!))
  const found = named ?? closing.found
  if (outcome === 'false-alarm') {
    if (!found && !closing.repaired) return null
    throw new UserError(
      'A false alarm has no fault and no repair.',
      'Close the case as confirmed, or as another fault.',
    )
  }
  // Such a label would put the raised readings into the baseline.
  if (found && !isUnwell(found)) {
    throw new UserError(
      `"${found}" reads as the name of a healthy machine.`,
      'Name the fault in other words, or close the case as a false alarm.',
    )
  }
  if (outcome === 'confirmed') return found ?? fault ?? UNNAMED
  if (found) return found
  throw new UserError('The other fault has no name.', 'Say what was found (--found FAULT).')
}

/** A repair that still has this note is the closing's own, and goes when that is taken back. */
function repairNote({ number, found, outcomeNote }: StoredCase): string {
  const words = [found && foundTitle(found), outcomeNote].filter(Boolean).join('. ')
  return clipped(`Case ${number}: ${words}`, 400)
}

/** Gives the repair that ends the case: one that is on record already, or else a new one. */
function recordRepair(workspace: Workspace, known: StoredCase, closing: Closing) {
  const { number, assetId, openedAt, closedAt, until } = known
  const before = listRepairs(workspace, assetId)
  const recorded =
    until === null
      ? awaitsRepairCheck(stateAt(workspace, openGrader(workspace, assetId))) && before.at(-1)
      : known.ending === 'repaired' && before.findLast(({ time }) => time <= (closedAt ?? time))
  if (recorded) return recorded

  const { repairedAt = until !== null && closedAt !== null ? closedAt - 1 : closing.time } = closing
  if (repairedAt !== undefined && repairedAt < (openedAt ?? 0)) {
    throw new UserError(
      `Case ${number} opened on ${moment(openedAt!)}, which is after that repair.`,
      'Give the time at which the work was finished.',
    )
  }
  saveEvent(workspace, { assetId, kind: 'repair', time: repairedAt, note: repairNote(known) })
  const repair = listRepairs(workspace, assetId).find(({ id }) =>
    before.every((one) => one.id !== id),
  )!
  if (until === null) return repair
  // Among measurements without clock times, it came before the one that ended the case.
  const [afterId = repair.afterId] = rowsBetween(workspace, assetId, known.from, until).at(-2) ?? []
  storeEvent(workspace, assetId, { ...repair, afterId })
  return { ...repair, afterId }
}

/** The labels would not close the case, and would only hide how far the machine has risen. */
function refuseOverLimit(workspace: Workspace, { assetId, number }: StoredCase): void {
  const grader = openGrader(workspace, assetId)
  for (const one of raisedOf(watchedOf(stateAt(workspace, grader), grader.premises))) {
    const sign = one.state.signs.find((sign) => sign.level > 0 && isAbsolute(sign))
    if (!sign) continue
    throw new UserError(
      `Case ${number} stays open, since a limit is exceeded. ${signText(sign, one)}`,
      'If that limit does not suit the machine, give the sensor its own, and then close the case.',
    )
  }
}

/** Takes a closing back, with its labels and the repair that it recorded. */
export function reopenCase(workspace: Workspace, number: number): void {
  workspace.transaction(() => {
    const known = getCase(workspace, number)
    const { assetId, outcome, ending, repairId, workOrder } = known
    if (!outcome && ending !== 'closed') {
      throw new UserError(
        ending ? `Case ${number} was ended by its readings.` : `Case ${number} is open.`,
        'Only a closing of your own can be taken back.',
      )
    }
    takeLabelsBack(workspace, known)
    const repair = listEvents(workspace, assetId).find(({ id }) => id === repairId)
    if (repair?.note === repairNote(known)) deleteEvent(workspace, repair.id)
    if (repair) storeWork(workspace, number, { progress: workOrder ? 'ordered' : 'accepted' })
    storeWork(workspace, number, {
      outcome: null,
      found: null,
      outcomeNote: null,
      labelChangeId: null,
      repairId: null,
    })
    if (ending && ending !== 'withdrawn') unendCase(workspace, number)
    if (known.until === null && known.closedAt !== null)
      resumeAlarms(workspace, number, known.closedAt)
    logCase(workspace, number, 'The closing was taken back.')
    markChanged(workspace, assetId)
  })
}
