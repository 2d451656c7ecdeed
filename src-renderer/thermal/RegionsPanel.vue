<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { kelvins, riseText, type Box } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { boxOf, figuresIn, figuresOf, type Mark } from './marks.ts'
import NameForm from './NameForm.vue'
import RegionRow from './RegionRow.vue'
import type { FrameView } from './types.ts'
import { useThermal } from './use-thermal.ts'

const thermal = useThermal()
const { detection } = thermal
const frame = computed(() => thermal.frame!)
const naming = shallowRef<{ frameId: number; box: Box; mark?: Mark } | null>(null)

const SCORES = [
  [0.05, 'All detected'],
  [0.3, 'Score from 0.3'],
  [0.5, 'Score from 0.5'],
  [0.8, 'Score from 0.8'],
  [2, 'Hide detected'],
] as const

type Region = FrameView['regions'][number]
type Role = Pick<Region, 'name' | 'ambient' | 'likeGroup'>

const editing = shallowRef<Region | null>(null)

function detailOf({ box, ambient, riseK, likeGroup, overLikeK }: Region) {
  if (!box) return 'Not in this view'
  if (ambient) return 'Gives the ambient'
  if (likeGroup)
    return overLikeK === null
      ? `No like part in ${likeGroup}`
      : `${kelvins(overLikeK)} over like parts`
  return riseK === null ? undefined : `${riseText(riseK)} on baseline`
}

async function edit({ ambient, likeGroup }: Role) {
  const role = { regionId: editing.value!.id, ambient, likeGroup }
  if (await thermal.change(() => api.thermal.changeRegion(role))) editing.value = null
}

const startNaming = (box: Box, mark?: Mark) =>
  (naming.value = { frameId: frame.value.frameId, box, mark })

async function name(region: Role) {
  const { mark, ...place } = naming.value!
  if (!(await thermal.change(() => api.thermal.nameRegion({ ...place, ...region, redraws: true }))))
    return
  if (mark) thermal.removeMark(mark)
  naming.value = null
}

const forget = (regionId: number) => thermal.change(() => api.thermal.removeRegion({ regionId }))
</script>

<template>
  <PanelBox title="Regions">
    <template #header>
      <ChoiceField
        v-model="detection.leastScore"
        class="pushed"
        bare
        label="Detected regions to show"
        :choices="SCORES"
      />
    </template>
    <NameForm v-if="naming" :regions="frame.regions" @save="name" @cancel="naming = null" />
    <NameForm
      v-else-if="editing"
      :key="editing.id"
      :regions="frame.regions"
      :edited="editing.name"
      @save="edit"
      @cancel="editing = null"
    />
    <table class="small">
      <thead v-if="thermal.radiometric">
        <tr>
          <th>°C</th>
          <th v-for="title in ['Min', 'Mean', 'Max']" :key="title" class="number">{{ title }}</th>
          <td />
        </tr>
      </thead>
      <tbody>
        <RegionRow name="Whole frame" :figures="frame.figures" />
        <RegionRow
          v-for="region in frame.regions"
          :key="region.id"
          :name="region.name"
          :detail="detailOf(region)"
          :figures="region.figures"
          @edit="editing = region"
          @remove="forget(region.id)"
        />
        <RegionRow
          v-for="mark in thermal.marks"
          :key="mark.name"
          :name="mark.name"
          :figures="figuresOf(frame.picture, mark)"
          :on-name="mark.kind === 'box' ? () => startNaming(boxOf(mark), mark) : undefined"
          @remove="thermal.removeMark(mark)"
        />
        <RegionRow
          v-for="(region, at) in detection.regions"
          :key="`found ${at}`"
          :name="`Detected ${at + 1}`"
          :detail="`Score ${region.score.toFixed(2)}`"
          :figures="figuresIn(frame.picture, region)"
          @name="startNaming(region)"
        />
      </tbody>
    </table>
    <WaitingNote v-if="detection.call.failure" :of="detection.call" />
    <p v-if="frame.regions.length === 0" class="small muted">
      Draw a box round a part, or take a detected one, and name it to follow it through time. Give
      like parts one group, to compare them.
    </p>
  </PanelBox>
</template>

<style scoped>
thead > tr > * {
  padding: 0 4px 3px 8px;
  border: 0;
}
thead > tr > :first-child {
  padding-left: 0;
}
</style>
