<script setup lang="ts">
import { SKIP_REASONS } from '../../../src-main/api/constants.ts'
import { api } from '../../api/client.ts'
import DialogBox from '../../components/DialogBox.vue'
import PhotographStrip from '../../photographs/PhotographStrip.vue'
import type { WalkMachine } from '../types.ts'
import { vFocus } from './focus.ts'
import LineDialog from './LineDialog.vue'
import type { Step } from './use-walk.ts'
import ValueDialog from './ValueDialog.vue'

export type Asking = 'point' | 'machine' | 'speed' | 'note' | 'value' | 'photographs'

const { asking, machine, point, act } = defineProps<{
  asking: Asking
  machine: WalkMachine
  point: WalkMachine['points'][number]
  act: (step: Step) => Promise<boolean>
}>()

const skip = (reason: string) =>
  act((at) => api.routes.skip({ ...at, whole: asking === 'point' ? 'point' : 'machine', reason }))

const setSpeed = (text: string) =>
  act(async (at) =>
    api.routes.setSpeed({ ...at, rpm: text ? await api.imports.parseNumber({ text }) : null }),
  )

const addNote = (note: string) =>
  act(async ({ walkId }) => {
    await api.plant.saveEvent({ assetId: machine.id, kind: 'inspection', note })
    return api.routes.walk({ walkId })
  })
</script>

<template>
  <LineDialog
    v-if="asking === 'point' || asking === 'machine'"
    :title="asking === 'point' ? `Skip ${point.sensor}` : `Skip the rest of ${machine.name}`"
    confirm="Skip"
    label="Reason"
    hint="What is skipped stays due. What has been read stays stored."
    :initial="SKIP_REASONS[asking === 'point' ? 1 : 0]"
    :offers="SKIP_REASONS"
    :save="skip"
  />
  <LineDialog
    v-else-if="asking === 'speed'"
    :title="`Speed of ${machine.name}`"
    confirm="Save"
    label="Speed"
    unit="rpm"
    hint="It holds for all of this machine’s readings on this walk. Leave it empty for the usual speed."
    :initial="String(machine.rpm ?? '')"
    may-be-empty
    :save="setSpeed"
  />
  <LineDialog
    v-else-if="asking === 'note'"
    :title="`Note on ${machine.name}`"
    confirm="Save"
    label="What you see, hear or smell"
    hint="It is kept as an inspection, and shows in the asset’s Status view and in Review."
    :save="addNote"
  />
  <ValueDialog v-else-if="asking === 'value'" :machine :point :act />
  <DialogBox v-else :title="`Photographs of ${machine.name}`" :width="640">
    <form v-focus="'.n-button'">
      <PhotographStrip
        :asset-id="machine.id"
        :measurement-id="machine.measurementId ?? undefined"
      />
    </form>
  </DialogBox>
</template>
