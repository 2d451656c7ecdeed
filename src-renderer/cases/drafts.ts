import { shallowReactive } from 'vue'
import type { CaseProgress } from '../../src-main/api/constants.ts'

export interface Draft {
  progress: CaseProgress
  diagnosis: string
  recommendation: string
  workOrder: string
}

/** What has been typed but not saved, by case. It outlives the form, so a look at a trend loses nothing. */
export const drafts = shallowReactive(new Map<number, Partial<Draft>>())
