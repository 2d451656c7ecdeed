<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import VerdictCard from '../asset/VerdictCard.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import { go, link } from '../shell/route.ts'
import { hasModel, usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'
import CasesPanel from './CasesPanel.vue'
import DeleteDialog from './DeleteDialog.vue'
import EnterValuesDialog from './EnterValuesDialog.vue'
import EventsPanel from './EventsPanel.vue'
import IndicatorsPart from './IndicatorsPart.vue'
import { trainOf } from './machine-train.ts'
import MachinePanel from './MachinePanel.vue'
import NextPanel from './NextPanel.vue'
import OverruleDialog from './OverruleDialog.vue'
import SourcesPanel from './SourcesPanel.vue'

const { asset } = defineProps<{ asset: Asset }>()
const plant = usePlant()
const cases = useTemplateRef('cases')
const dialog = ref<'overrule' | 'values' | 'delete' | null>(null)
const hasWaveforms = computed(() =>
  asset.sensors.some(({ kind }) => kind === 'vibration' || kind === 'sound'),
)

const setUp = useLatest(
  () => ({ assetId: asset.id }),
  api.machine.get,
  () => asset,
)
const parts = computed(() => setUp.answer && trainOf(setUp.answer.machine))

/** Such as a switchboard, which has no train to draw. */
const isOnlyPictured = computed(() => asset.sensorKinds.join() === 'thermal')

const withdraw = () =>
  plant.change(asset.id, () => api.plant.withdrawOverrule({ assetId: asset.id }))
</script>

<template>
  <div class="page">
    <VerdictCard :asset>
      <div class="buttons">
        <NButton
          v-if="asset.alarms.open > 0"
          size="tiny"
          @click="cases!.$el.scrollIntoView({ block: 'center' })"
          ><span class="caution">{{ counted(asset.alarms.open, 'open alarm') }}</span></NButton
        >
        <NButton v-if="!asset.simulated" size="tiny" @click="dialog = 'values'"
          >Enter values…</NButton
        >
        <NButton size="tiny" :disabled="asset.verdict.updating" @click="dialog = 'overrule'"
          >Overrule…</NButton
        >
        <NButton
          v-if="asset.verdict.overrule || asset.verdict.overruleLapsed"
          size="tiny"
          @click="withdraw"
          >Withdraw the overrule</NButton
        >
      </div>
    </VerdictCard>
    <IndicatorsPart v-if="asset.measurements > 0" v-slot="{ chosenId, chooseSensor }" :asset>
      <MachinePanel v-if="parts?.length" :asset :parts :chosen-id @choose="chooseSensor" />
    </IndicatorsPart>
    <MachinePanel v-else-if="parts?.length" :asset :parts :chosen-id="null" />
    <PanelBox v-if="asset.measurements === 0" title="Sensors">
      <EmptyNote>
        Each sensor’s values and trends will show here. Import files, record from a device, or enter
        the values that you read off a meter.
        <div class="row">
          <NButton v-if="!asset.simulated" type="primary" @click="go('import', asset.id)"
            >Import measurements</NButton
          >
          <NButton @click="go('live', asset.id)">Record live</NButton>
        </div>
      </EmptyNote>
    </PanelBox>
    <p v-if="parts?.length === 0 && !isOnlyPictured" class="hint small muted">
      To see the machine drawn, with each sensor’s level at its place, open <strong>Set-up…</strong>
      and choose a template, or give each sensor its component.
    </p>
    <div class="columns">
      <div class="stack">
        <CasesPanel ref="cases" :asset />
        <SourcesPanel v-if="asset.measurements > 0" :verdict="asset.verdict">
          <template v-if="hasWaveforms && !hasModel(asset)">
            <a v-if="asset.hasLabels" :href="link('train', asset.id)">Next: train a model</a>
            <a v-else :href="link('label', asset.id)">Next: label the measurements</a>
          </template>
        </SourcesPanel>
      </div>
      <div class="stack">
        <NextPanel :asset />
        <EventsPanel :asset />
        <NButton class="pushed" size="small" quaternary @click="dialog = 'delete'"
          >Delete this asset…</NButton
        >
      </div>
    </div>
    <OverruleDialog v-if="dialog === 'overrule'" :asset @close="dialog = null" />
    <EnterValuesDialog v-if="dialog === 'values'" :asset @close="dialog = null" />
    <DeleteDialog v-if="dialog === 'delete'" :asset @close="dialog = null" />
  </div>
</template>

<style scoped>
.page {
  gap: 8px;
  padding-top: 8px;
}
.hint {
  padding: 0 14px;
}
.buttons {
  display: grid;
  gap: 4px;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 380px;
  gap: 10px;
}
</style>
