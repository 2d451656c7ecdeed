import { computed, reactive } from 'vue'
import { useChoices } from '../analyse/use-choices.ts'
import { api } from '../api/client.ts'
import type { SensorRow } from '../api/types.ts'
import { go } from '../shell/route.ts'
import { useNotices } from '../stores/notices.ts'

/** Leads from a point of a sensor's trend to the view that shows that reading. */
export function useOpenReading(subject: () => { assetId: number; sensor: SensorRow }) {
  const [choices, notices] = [useChoices(), useNotices()]
  const isCamera = computed(() => subject().sensor.kind === 'thermal')

  async function open(measurementId: number) {
    const { assetId, sensor } = subject()
    if (isCamera.value) return go('thermal', assetId)
    const number = await notices.attempt(() => api.analysis.numberOf({ assetId, measurementId }))
    if (!number) return
    choices.places[assetId] = { number, sensor: sensor.name }
    go('analyse', assetId)
  }

  const title = computed(() => (isCamera.value ? 'Open the Thermal view' : 'Open in Analyse'))
  return reactive({ title, open })
}
