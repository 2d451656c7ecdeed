import { reactive } from 'vue'
import type { CaseProgress, Criticality } from '../../src-main/api/constants.ts'
import type { WorkItem } from '../api/types.ts'

const isOpen = ({ status }: WorkItem) => status === 'open'

/** Each with what to say where it holds nothing. */
export const GROUPS = {
  Open: {
    holds: isOpen,
    none: 'No case is open. One opens by itself when a machine’s readings rise.',
  },
  Overdue: {
    holds: (one: WorkItem) => isOpen(one) && (one.dueBy ?? Infinity) < Date.now(),
    none: 'No case is past its date.',
  },
  'Repaired, to be measured': {
    holds: ({ awaitsCheck }: WorkItem) => awaitsCheck,
    none: 'No repair is waiting for a reading.',
  },
  'Awaiting an outcome': {
    holds: ({ awaitsOutcome }: WorkItem) => awaitsOutcome,
    none: 'Every case that has ended has its outcome.',
  },
  Closed: { holds: (one: WorkItem) => !isOpen(one), none: 'No case has been closed yet.' },
}

export type Group = keyof typeof GROUPS

/** Kept here, so that it is still set on coming back from a case. */
export const filter = reactive({
  group: 'Open' as Group,
  search: '',
  progress: null as CaseProgress | null,
  criticality: null as Criticality | null,
})

export function matchesFilter(one: WorkItem): boolean {
  const { asset, tag, area, cause, diagnosis, recommendation, workOrder, number } = one
  const text = [number, asset, tag, area, cause, diagnosis, recommendation, workOrder]
    .join('\n')
    .toLowerCase()
  return (
    (filter.progress ?? one.progress) === one.progress &&
    (filter.criticality ?? one.criticality) === one.criticality &&
    filter.search
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word))
  )
}
