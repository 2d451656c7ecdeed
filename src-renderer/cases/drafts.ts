import { shallowReactive } from 'vue'
import type { CaseProgress } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { WorkItem } from '../api/types.ts'

export interface Draft {
  progress: CaseProgress
  diagnosis: string
  recommendation: string
  workOrder: string
}

const KEY = 'case drafts'

/** What has been typed but not saved, by the case's reference. It outlives the form and a reload. */
const drafts = shallowReactive(
  new Map<string, Partial<Draft>>(JSON.parse(localStorage.getItem(KEY) ?? '[]')),
)

export const draftOf = ({ reference }: WorkItem) => drafts.get(reference)

/** An empty one is discarded. */
export function keepDraft({ reference }: WorkItem, draft: Partial<Draft>): void {
  if (Object.keys(draft).length > 0) drafts.set(reference, draft)
  else drafts.delete(reference)
  localStorage.setItem(KEY, JSON.stringify([...drafts]))
}

/** What is typed meanwhile stays a draft. */
export async function saveDraft(item: WorkItem, more: { reviewed?: true } = {}): Promise<WorkItem> {
  const sent = draftOf(item)
  const saved = await api.cases.edit({ ...sent, ...more, number: item.number })
  if (draftOf(item) === sent) keepDraft(item, {})
  return saved
}
