<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { ageText, everyText, forecastText } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import PanelBox from '../components/PanelBox.vue'
import { usePlant } from '../stores/plant.ts'
import { shortDay } from '../wording.ts'

const { asset } = defineProps<{ asset: Asset }>()
const plant = usePlant()
const editing = ref(false)
const days = ref(asset.measureEveryDays)

const save = () =>
  plant.change(asset.id, () =>
    api.plant.setInterval({ assetId: asset.id, measureEveryDays: days.value }),
  )
</script>

<template>
  <PanelBox title="Forecast">
    <template v-if="asset.forecast">
      <strong>{{ forecastText(asset.forecast, shortDay) }}</strong>
      <p class="small muted">{{ asset.forecast.basis }}</p>
    </template>
    <p v-else-if="asset.verdict.level === 3" class="muted">There is no worse level to forecast.</p>
    <p v-else class="muted">
      None. It takes timed measurements that climb steadily towards a worse level.
    </p>
  </PanelBox>
  <PanelBox title="Measuring">
    <template #header>
      <NButton class="pushed" size="tiny" @click="editing = true">Interval…</NButton>
    </template>
    <p>
      <strong v-if="asset.round.due" class="caution">Due now. </strong>
      <strong v-else-if="asset.round.dueAt && !asset.simulated"
        >Next by {{ shortDay(asset.round.dueAt) }}.
      </strong>
      {{ everyText(asset.round.everyDays) }} at this level.
    </p>
    <p v-if="asset.revision !== null" class="small muted">
      Last measured: {{ ageText(asset).toLowerCase() }}
    </p>
    <FormDialog
      v-if="editing"
      title="Measuring interval"
      confirm="Save"
      :submit="save"
      :disabled="Number.isNaN(days)"
      @close="editing = false"
    >
      <NumberField
        v-model="days"
        label="While it is normal, measure it every"
        unit="days"
        hint="Leave it empty for the plant’s interval. At worse levels it is shortened."
      />
    </FormDialog>
  </PanelBox>
</template>
