<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import FormDialog from '../components/FormDialog.vue'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useJobs } from '../stores/jobs.ts'
import { counted, shortMoment } from '../wording.ts'
import { figuresIn } from './marks.ts'
import RegionRow from './RegionRow.vue'
import { useThermal } from './use-thermal.ts'

const [thermal, jobs] = [useThermal(), useJobs()]
const { detection } = thermal
const job = computed(() => jobs.find('trainDetector'))
const resetting = ref(false)
const reset = () => detection.replace(() => api.detector.reset())

async function retrain() {
  // The measuring tools show what the new detector finds.
  if (await detection.replace(() => api.detector.train({}))) thermal.tool = 'box'
}
</script>

<template>
  <template v-if="detection.status">
    <PanelBox title="Boxes on this frame" :aria-busy="!detection.ready">
      <template #header>
        <span class="pushed small muted">{{ detection.corrected ? 'Saved' : 'As detected' }}</span>
      </template>
      <p class="small muted">
        Box every machine part and hot spot. Drag to draw a box. Click one to select it, then drag
        it or its corners.
      </p>
      <table v-if="detection.boxes.length > 0" class="small">
        <tbody>
          <RegionRow
            v-for="(box, at) in detection.boxes"
            :key="at"
            :name="`Box ${at + 1}`"
            :detail="at === detection.selected ? 'Selected' : undefined"
            :figures="figuresIn(thermal.frame!.picture, box)"
            @remove="detection.remove(at)"
          />
        </tbody>
      </table>
      <p v-if="thermal.radiometric && detection.boxes.length > 0" class="small muted">
        Minimum, mean and maximum in °C.
      </p>
      <div class="row">
        <NButton v-if="detection.corrected" size="tiny" @click="detection.save(null)"
          >Discard my boxes</NButton
        >
        <NButton
          v-else
          size="tiny"
          :disabled="!detection.ready"
          @click="detection.save(detection.boxes)"
          >These boxes are right</NButton
        >
      </div>
    </PanelBox>
    <PanelBox title="Detector">
      <p>
        {{
          detection.status.training
            ? `Retrained on ${counted(detection.status.training.pictures, 'frame')}, ${shortMoment(detection.status.training.time)}.`
            : 'As it came with Millwright.'
        }}
        You have corrected {{ counted(detection.status.correctedFrames, 'frame') }}.
      </p>
      <p class="small muted">
        All assets share it. A model that is already trained keeps the detector that it was trained
        with.
      </p>
      <JobProgress v-if="detection.training || job" :job />
      <div v-else class="row">
        <NButton
          size="small"
          type="primary"
          :disabled="detection.status.correctedFrames === 0"
          @click="retrain"
          >Retrain</NButton
        >
        <NButton v-if="!detection.status.shipped" size="small" @click="resetting = true"
          >Go back to the original…</NButton
        >
      </div>
    </PanelBox>
    <FormDialog
      v-if="resetting"
      title="Go back to the original detector?"
      confirm="Delete the retrained detector"
      danger
      :submit="reset"
      @close="resetting = false"
    >
      <p>
        The retrained detector is deleted, for every asset. Your corrected boxes are kept, so you
        can retrain from them.
      </p>
    </FormDialog>
  </template>
  <WaitingNote v-else :of="detection.call" />
</template>
