import type { Publisher } from '../../acquisition/mqtt/publisher.ts'
import { getAsset } from '../../history/assets.ts'
import { monitoringSetUp } from '../../history/monitoring.ts'
import { passwordFor } from '../../history/passwords.ts'
import type { Workspace } from '../../history/workspace.ts'
import { onUserError, UserError } from '../../user-error.ts'
import type { Alarm, Examination } from '../../vocabulary.ts'
import { alarmAsJson, examinationAsJson } from './as-json.ts'

/** Sends an asset's levels and alarms to whichever broker its set-up names at the time. */
export function createPublishing(workspace: Workspace, assetId: number) {
  let publisher: Publisher | undefined
  let openFor = 'null'
  let trouble: string | null = null

  async function follow() {
    const { publish } = monitoringSetUp(workspace, assetId)
    const password = publish
      ? onUserError(
          () => passwordFor(workspace.folder, publish),
          (error) => error,
        )
      : undefined
    const wanted = JSON.stringify(publish && [publish, password])
    if (wanted === openFor) return
    openFor = wanted
    const before = publisher
    ;[publisher, trouble] = [undefined, null]
    await before?.stop()
    if (!publish) return
    if (password instanceof UserError) return void (trouble = password.message)
    const { openPublisher } = await import('../../acquisition/mqtt/publisher.ts')
    publisher = openPublisher(publish, {
      password,
      prefix: publish.topic,
      listener(event) {
        trouble = event.type === 'gap' ? `${event.reason} ${event.remedy}` : null
      },
    })
  }

  return {
    async publish(alarms: Alarm[], examination?: Examination) {
      await follow()
      if (!publisher) return
      const { name, simulated } = getAsset(workspace, assetId)
      if (examination)
        publisher.publish(name, 'level', { simulated, ...examinationAsJson(examination) })
      for (const alarm of alarms)
        publisher.publish(name, 'alarm', { simulated, ...alarmAsJson(alarm) })
    },
    trouble: () => trouble,
    stop: () => publisher?.stop(),
  }
}
