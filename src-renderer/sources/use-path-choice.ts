import { reactive } from 'vue'
import type { Bridge } from '../../src-main/api/contract.ts'
import { bridge } from '../api/client.ts'
import { useNotices } from '../stores/notices.ts'

export type Wanted = Parameters<Bridge['choosePaths']>[0]

/** Asks for paths with the system's dialog. In a browser, show a PathPicker while `what` is set. */
export function usePathChoice() {
  const notices = useNotices()
  let answer: (paths: string[]) => void
  const picker = reactive({
    what: null as Wanted | null,
    done(paths: string[]) {
      picker.what = null
      answer(paths)
    },
  })

  /** Gives no paths if the user cancels. */
  async function choose(what: Wanted): Promise<string[]> {
    if (bridge) return (await notices.attempt(() => bridge!.choosePaths(what))) ?? []
    picker.what = what
    return new Promise((resolve) => (answer = resolve))
  }

  return { picker, choose }
}
