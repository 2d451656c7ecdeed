<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import {
  figure,
  indicatorFacts,
  isOwnBand,
  LEVELS,
  UNDER_A_THOUSAND,
  type Limits,
} from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset, SensorRow } from '../api/types.ts'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import { usePlant } from '../stores/plant.ts'
import type { Cell } from './sensor-table.ts'

const { asset, sensor, cell } = defineProps<{ asset: Asset; sensor: SensorRow; cell: Cell }>()
const plant = usePlant()
const isAutomatic = ref(false)
const limits = reactive(
  cell.limits.map((limit) => (cell.edited ? limit : limit && Number(figure(limit)))) as Limits,
)
const isUnjudged = computed(() => !isAutomatic.value && limits.every((limit) => limit === null))

const save = () =>
  plant.change(asset.id, () =>
    api.health.setLimits({
      assetId: asset.id,
      sensorId: sensor.id,
      indicator: cell.indicator,
      limits: isAutomatic.value ? null : limits,
    }),
  )
</script>

<template>
  <FormDialog
    :title="`Limits: ${indicatorFacts(cell.indicator).title} at ${sensor.name}`"
    confirm="Save"
    :submit="save"
    :disabled="!isAutomatic && limits.some(Number.isNaN)"
  >
    <p>
      It last read {{ figure(cell.value) }} {{ cell.unit
      }}{{
        cell.baseline === null ? '' : `, on a baseline of ${figure(cell.baseline)} ${cell.unit}`
      }}.
    </p>
    <div class="thirds">
      <NumberField
        v-for="(_, at) in limits"
        :key="at"
        v-model="limits[at]"
        :label="`${LEVELS[at + 1].name} above`"
        :unit="cell.unit"
        :most="UNDER_A_THOUSAND"
        placeholder="No limit"
        :disabled="isAutomatic"
      />
    </div>
    <p v-if="isUnjudged" class="caution">
      {{
        isOwnBand(cell.indicator)
          ? 'With no limit, the band is judged on its rise.'
          : 'With no limit, this indicator can never raise the level.'
      }}
    </p>
    <p class="muted">
      Your limits replace all the automatic ones of this indicator at this sensor: those over its
      baseline, which follow speed and load, and absolute ones such as the ISO zones. The whole
      history is judged again by them.
    </p>
    <NCheckbox v-if="cell.edited" v-model:checked="isAutomatic"
      >Go back to the automatic limits</NCheckbox
    >
  </FormDialog>
</template>

<style scoped>
.thirds {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 10px;
}
</style>
