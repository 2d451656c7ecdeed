import { findAsset } from '../../history/assets.ts'
import { listCases } from '../../history/cases.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { DAY_MS } from '../../vocabulary.ts'
import { closeCase, type Closing } from '../cases/close.ts'
import { editCase, type CaseEdit } from '../cases/edit.ts'
import { simulatedName } from './register.ts'

type Story = Pick<CaseEdit, 'diagnosis' | 'recommendation' | 'workOrder'> & {
  closing?: Pick<Closing, 'outcome' | 'found' | 'note' | 'repaired'>
}

/** What an invented engineer has written, by machine. The other cases are left to be reviewed. */
const STORIES: Record<string, Story> = {
  'Feed pump B': {
    diagnosis: 'Outer race damage, growing for three rounds. Pumps A and C show nothing like it.',
    recommendation: 'Run pump C in its place, and change the bearing. Keep the old one to look at.',
    workOrder: 'SIM-4417',
  },
  'Stock pump 2': {
    diagnosis: 'Early inner race damage. The velocity has not moved yet.',
    recommendation: 'Check the grease, order a bearing, and fit it at the next planned stop.',
  },
  'Forced draught fan': {
    diagnosis: '1× has risen steadily since the filters were changed. Probably dirt on the rotor.',
    recommendation: 'Clean the rotor, and balance it in place if 1× stays high.',
    workOrder: 'SIM-3862',
    closing: { outcome: 'confirmed', repaired: true, note: 'Caked dust on one side of the rotor.' },
  },
  'Tower fan 2': {
    diagnosis: 'A row of harmonics, mostly vertical. Fan 1 beside it is quiet.',
    recommendation: 'Check the holding-down bolts and the bearing’s fit.',
    workOrder: 'SIM-4075',
    closing: {
      outcome: 'other-fault',
      found: 'cracked base frame',
      repaired: true,
      note: 'The bolts were tight. A weld under the bearing had cracked.',
    },
  },
  'Dust fan 1': {
    diagnosis: 'Louder at high frequency on every point at once, with no impacts.',
    recommendation: 'Listen around the machine before ordering any work.',
    closing: {
      outcome: 'false-alarm',
      note: 'An air line beside it was leaking. The fan itself is sound.',
    },
  },
}

/** Writes each story on the case that the engine has opened. It opens none itself. */
export function followCases(workspace: Workspace, now: number): void {
  const daysAfter = (time: number | null, days: number) =>
    Math.min(now, (time ?? now) + days * DAY_MS)
  for (const [name, { closing, ...words }] of Object.entries(STORIES)) {
    const asset = findAsset(workspace, simulatedName(name))
    const found = asset?.simulated && listCases(workspace, asset.id).at(-1)
    if (!found) continue
    const { number, since, closedAt } = found
    editCase(workspace, { ...words, number, reviewed: true, time: daysAfter(since, 1) })
    if (!closing) continue
    const time = closedAt === null ? daysAfter(since, 35) : daysAfter(closedAt, 1)
    try {
      closeCase(workspace, { ...closing, number, time })
    } catch (error) {
      // With another seed a limit may be exceeded. The case then stays open, as it would for a user.
      if (!(error instanceof UserError)) throw error
    }
  }
}
