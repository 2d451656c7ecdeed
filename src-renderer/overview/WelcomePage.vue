<script setup lang="ts">
import { NButton } from 'naive-ui'
import { DEMO } from '../../src-main/api/constants.ts'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import RecordLiveButton from '../live/RecordLiveButton.vue'
import { go } from '../shell/route.ts'
import { useJobs } from '../stores/jobs.ts'
import DemoButton from './DemoButton.vue'

const jobs = useJobs()

const STEPS = {
  Import: 'Bring in recordings and thermal frames, or record live.',
  Status: 'See how bad each machine is, at which sensor, and by when to act.',
  'Label and train': 'Correct the levels, and teach a model on this computer.',
  Report: 'Assess new measurements and save a PDF.',
}
</script>

<template>
  <div class="welcome">
    <header>
      <h1>Welcome to Millwright</h1>
      <p class="muted">
        How bad is the machine, and what has to be done by when? Nothing leaves this computer.
      </p>
    </header>
    <div class="halves">
      <PanelBox class="offer" title="Try it first">
        <p class="muted">
          A simulated gearbox, measured {{ DEMO.count }} times from new until it fails. It takes
          about half a minute to make.
        </p>
        <JobProgress v-if="jobs.find('simulate')" :job="jobs.find('simulate')" />
        <DemoButton v-else type="primary" />
      </PanelBox>
      <PanelBox class="offer" title="Start with your own machine">
        <p class="muted">
          Import vibration, sound or thermal files, singly or by the folder, or record from a
          device.
        </p>
        <div class="ways">
          <NButton @click="go('import')">Import measurements</NButton><RecordLiveButton />
        </div>
      </PanelBox>
    </div>
    <ol>
      <li v-for="(text, name, at) in STEPS" :key="name">
        <strong>{{ at + 1 }}. {{ name }}</strong>
        <p class="muted">{{ text }}</p>
      </li>
    </ol>
    <slot />
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  align-content: center;
  gap: 28px;
  max-width: 800px;
  min-height: 92%;
  margin: auto;
  padding: 24px;
}
h1 {
  font-size: 30px;
}
header p {
  font-size: 15px;
}
.halves .offer {
  min-height: 170px;
  padding: 18px 20px;
}
.offer p {
  flex: 1;
}
.ways {
  display: grid;
  grid-template-columns: 3fr 2fr;
  gap: 10px;
}
ol {
  display: grid;
  grid-template-columns: repeat(4, 1fr);
  gap: 18px;
}
li {
  padding-top: 10px;
  border-top: 2px solid var(--line);
}
</style>
