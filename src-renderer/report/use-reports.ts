import { defineStore } from 'pinia'
import { reactive, ref } from 'vue'
import { fromBase64 } from '../api/base64.ts'
import { api } from '../api/client.ts'
import { useJobs } from '../stores/jobs.ts'
import { useNotices } from '../stores/notices.ts'
import { download } from './download.ts'
import type { ReportOptions, Subject } from './types.ts'

/** With no paper chosen, it is that of the last report. An empty day leaves that end open. */
export interface Draft extends Required<Omit<ReportOptions, 'paper'>> {
  paper: ReportOptions['paper'] | null
}

export const downloadPdf = (name: string, pdf: string) =>
  download(`${name}.pdf`, fromBase64(pdf), 'application/pdf')

/** The reports being written, which outlast a closed dialog and a change of view. */
export const useReports = defineStore('reports', () => {
  const [jobs, notices] = [useJobs(), useNotices()]
  const drafts = reactive(new Map<number | undefined, Draft>())
  /** Counts the reports issued, for the lists to follow. */
  const issued = ref(0)

  function draftOf(subject: Subject): Draft {
    if (!drafts.has(subject?.id)) {
      drafts.set(subject?.id, { from: '', to: '', paper: null, comments: '', recommendations: '' })
    }
    return drafts.get(subject?.id)!
  }

  async function make(subject: Subject, draft: Draft, preview: boolean) {
    const request = {
      ...{ ...draft, preview },
      from: draft.from || undefined,
      to: draft.to || undefined,
      paper: draft.paper ?? (await api.reports.setUp()).paper,
    }
    return subject
      ? api.reports.pdf({ ...request, assetId: subject.id })
      : api.reports.plant(request)
  }

  /** Gives the report's number, unless it failed. */
  async function save(subject: Subject) {
    const made = await jobs.run(() => make(subject, draftOf(subject), false))
    if (!made) return
    issued.value++
    downloadPdf(subject?.name ?? 'Plant report', made.pdf)
    return made.id
  }

  const open = async (report: number) =>
    (await notices.attempt(() => api.reports.open({ report })))?.pdf

  return { issued, draftOf, make, save, open }
})
