import { z } from 'zod'
import { name } from '../../formats/name.ts'
import { caseLog, getCase, logCase, storeWork, type StoredCase } from '../../history/cases.ts'
import type { Workspace } from '../../history/workspace.ts'
import { CASE_PROGRESS, MOST_CASE_CHARACTERS, type CaseProgress } from '../../vocabulary.ts'

/** Empty text takes away what was there. */
const orNone = (text: z.ZodString) =>
  z
    .string()
    .nullable()
    .transform((given) => given?.replace(/\r\n?/g, '\n').trim() || null)
    .pipe(text.nullable())

export const caseText = orNone(
  z
    .string()
    .normalize('NFC')
    .max(MOST_CASE_CHARACTERS, `must be at most ${MOST_CASE_CHARACTERS} characters`)
    .regex(/^[\P{Cc}\n\t]*$/u, 'must be plain text'),
)

export const caseLine = orNone(name)

export interface CaseEdit {
  number: number
  /** What is left out stays. */
  progress?: CaseProgress
  diagnosis?: string | null
  recommendation?: string | null
  workOrder?: string | null
  reviewed?: boolean
  /** When the engineer did it. By default now. */
  time?: number
}

const TITLES = { diagnosis: 'Diagnosis', recommendation: 'Recommendation', workOrder: 'Work order' }

/** The case's log keeps each earlier wording. Gives whether anything but `reviewed` changed. */
export function editCase(workspace: Workspace, edit: CaseEdit): boolean {
  return workspace.transaction(() => {
    const known = getCase(workspace, edit.number)
    const { number } = known
    const entries = []
    for (const key of Object.keys(TITLES) as (keyof typeof TITLES)[]) {
      const text = edit[key]
      if (text === undefined || text === known[key]) continue
      storeWork(workspace, number, { [key]: text })
      entries.push(text === null ? `${TITLES[key]} removed.` : `${TITLES[key]}: ${text}`)
    }
    const progress = edit.progress ?? impliedProgress(known, edit)
    if (progress !== known.progress) {
      storeWork(workspace, number, { progress })
      entries.push(`Status: ${CASE_PROGRESS[progress]}`)
    }
    for (const entry of entries) logCase(workspace, number, entry, edit.time)
    if (edit.reviewed !== undefined) {
      const reviewedPlace = edit.reviewed ? (known.lastPlace ?? known.from) : null
      storeWork(workspace, number, { reviewedPlace })
    }
    return entries.length > 0
  })
}

export const hadWorkOrder = (workspace: Workspace, number: number, order: string) =>
  caseLog(workspace, number).some(({ text }) => text === `${TITLES.workOrder}: ${order}`)

/** A new order number says that work is ordered, and a review that the case is accepted. */
function impliedProgress(known: StoredCase, { workOrder, reviewed }: CaseEdit): CaseProgress {
  if (known.status === 'closed') return known.progress
  if (workOrder && workOrder !== known.workOrder && known.progress !== 'done') return 'ordered'
  return reviewed && known.progress === 'new' ? 'accepted' : known.progress
}
