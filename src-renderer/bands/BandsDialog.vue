<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import type { Api } from '../../src-main/api/contract.ts'
import {
  BAND_OBSTACLES,
  BAND_QUANTITIES,
  bandLimitsText,
  bandRangeText,
  figure,
} from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import DialogBox from '../components/DialogBox.vue'
import LevelName from '../components/LevelName.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { usePlant } from '../stores/plant.ts'
import BandForm from './BandForm.vue'

type Band = Result<Api['review']['bands']>[number]

const { assetId } = defineProps<{ assetId: number }>()
const plant = usePlant()
const bands = useLatest(() => ({ assetId }), api.review.bands)
const asset = useLatest(() => ({ assetId }), api.assets.get)
const editing = shallowRef<Band | 'new' | null>(null)
const removingId = ref<number | null>(null)
const copied = ref('')

const sensors = computed(() =>
  (asset.answer?.sensors ?? []).flatMap(({ name, kind }) => (kind === 'vibration' ? name : [])),
)

/** The worst of its sensors, and one that has no value before a normal one. */
const tellingOf = ({ readings }: Band) =>
  readings
    .map((one) => ({ ...one, rank: one.level || (one.obstacle ? 0.5 : 0) }))
    .sort((a, b) => b.rank - a.rank || (b.value ?? 0) - (a.value ?? 0))
    .slice(0, 1)

async function finish() {
  await bands.ask()
  ;[editing.value, removingId.value, copied.value] = [null, null, '']
}

const remove = ({ id }: Band) =>
  plant.change(assetId, () => api.review.removeBand({ assetId, id })).then(finish)

const copy = () =>
  plant.change(assetId, async () => {
    const twins = await api.review.copyBands({ assetId })
    copied.value = `Copied to ${twins.map(({ name }) => name).join(', ')}.`
  })
</script>

<template>
  <DialogBox
    :title="`Your bands at ${plant.find(assetId)?.name}`"
    :width="860"
    :unsaved="editing !== null"
  >
    <WaitingNote v-if="!bands.answer" :of="bands" />
    <div v-else class="stack">
      <p v-if="bands.answer.length === 0" class="muted">
        A band is a stretch of the spectrum that you name, such as a pump’s vane pass. It is trended
        and judged like any other indicator. This asset has none yet.
      </p>
      <table v-else>
        <thead>
          <tr>
            <th>Band</th>
            <th>At</th>
            <th>Range</th>
            <th>Mild / moderate / fault</th>
            <th>Last reading</th>
            <th><span class="unseen">Actions</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="band in bands.answer" :key="band.id">
            <th scope="row">{{ band.name }}</th>
            <td>{{ band.sensor ?? 'Every sensor' }}</td>
            <td>{{ bandRangeText(band) }}</td>
            <td>{{ bandLimitsText(band) }}</td>
            <td>
              <span v-if="band.readings.length === 0" class="muted">No reading yet</span>
              <template v-for="{ sensor, value, level, obstacle } in tellingOf(band)" :key="sensor">
                <span v-if="obstacle" class="caution small"
                  >None at {{ sensor }}: {{ BAND_OBSTACLES[obstacle] }}</span
                >
                <template v-else
                  ><LevelName :level /> {{ figure(value!) }}
                  {{ BAND_QUANTITIES[band.quantity].unit }} at {{ sensor }}</template
                >
              </template>
            </td>
            <td class="number">
              <template v-if="removingId === band.id">
                <NButton size="tiny" @click="removingId = null">Keep</NButton>{{ ' ' }}
                <NButton size="tiny" type="error" @click="remove(band)">Remove it</NButton>
              </template>
              <template v-else>
                <NButton size="tiny" :disabled="editing !== null" @click="editing = band"
                  >Change</NButton
                >{{ ' ' }}
                <NButton size="tiny" :disabled="editing !== null" @click="removingId = band.id"
                  >Remove</NButton
                >
              </template>
            </td>
          </tr>
        </tbody>
      </table>
      <BandForm
        v-if="editing"
        :asset-id
        :band="editing === 'new' ? undefined : editing"
        :sensors
        @done="finish"
      />
      <div v-else class="row">
        <NButton size="small" type="primary" @click="editing = 'new'">Add a band</NButton>
        <NButton
          v-if="asset.answer?.twins && bands.answer.length > 0"
          size="small"
          title="They take the place of the twins’ bands of the same names."
          @click="copy"
          >Copy to twins</NButton
        >
        <span class="small muted" role="status">{{ copied }}</span>
      </div>
    </div>
  </DialogBox>
</template>
