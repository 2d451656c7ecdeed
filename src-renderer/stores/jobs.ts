import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { api } from '../api/client.ts'
import type { Job } from '../api/types.ts'
import { useNotices } from './notices.ts'

const POLL_MS = 300

/** The long work in progress, whichever view or earlier page started it. */
export const useJobs = defineStore('jobs', () => {
  const notices = useNotices()
  const running = shallowRef<Job[]>([])
  let awaited = 0
  let polling = false

  async function poll() {
    if (polling) return
    polling = true
    while (awaited > 0 || running.value.length > 0) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS))
      await look()
    }
    polling = false
  }

  async function look() {
    running.value = (await notices.attempt(() => api.jobs.list())) ?? []
  }

  /** Makes a long call, and follows its job meanwhile. Undefined means that it did not finish. */
  async function run<Result>(call: () => Promise<Result>) {
    awaited++
    void poll()
    const result = await notices.attempt(call)
    awaited--
    await look()
    return result
  }

  /** Follows, and gives, the jobs that were started before this page loaded. */
  async function adopt() {
    await look()
    void poll()
    return running.value
  }

  const find = (kind: Job['kind'], assetId: number | null = null) =>
    running.value.find((job) => job.kind === kind && job.assetId === assetId)

  const cancel = ({ id }: Job) => notices.attempt(() => api.jobs.cancel({ id }))

  return { running, run, adopt, find, cancel }
})
