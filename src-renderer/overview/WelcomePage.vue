<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import RecordLiveButton from '../live/RecordLiveButton.vue'
import { go, link } from '../shell/route.ts'
import { useJobs } from '../stores/jobs.ts'
import DemoButton from './DemoButton.vue'
import SimulatedPlantButton from './SimulatedPlantButton.vue'

const jobs = useJobs()
const making = computed(() => jobs.find('simulatePlant') ?? jobs.find('simulate'))

/** A month's work, with where each step is done. */
const STEPS = [
  ['register', 'List the machines', 'From a spreadsheet, with templates for their points.'],
  ['inbox', 'Bring in the readings', 'A month’s folder, sorted to each machine and sensor.'],
  ['review', 'Look at the exceptions', 'Worst first, each with its trend and spectrum.'],
  ['cases', 'Get the work done', 'A work list for your maintenance system, and a PDF.'],
] as const
</script>

<template>
  <div class="welcome">
    <header>
      <h1>Welcome to Millwright</h1>
      <p class="muted">
        How bad is the machine, and what has to be done by when? Nothing leaves this computer.
      </p>
    </header>
    <div class="offers">
      <PanelBox class="offer" title="Try it first">
        <p class="muted">
          Twenty simulated machines with a year of routes and their cases, or one gearbox from new
          until it fails. Each takes about half a minute to make.
        </p>
        <JobProgress v-if="making" :job="making" />
        <template v-else><SimulatedPlantButton type="primary" /><DemoButton /></template>
      </PanelBox>
      <PanelBox class="offer" title="Start with your plant">
        <p class="muted">
          Read your list of machines from a spreadsheet. Then drop in a folder of readings from any
          maker’s instrument.
        </p>
        <NButton @click="go('register')">Set up the register</NButton>
        <NButton @click="go('inbox')">Open the inbox</NButton>
      </PanelBox>
      <PanelBox class="offer" title="Start with one machine">
        <p class="muted">
          Import vibration, sound or thermal files, singly or by the folder, or record from a
          device.
        </p>
        <NButton @click="go('import')">Import measurements</NButton><RecordLiveButton />
      </PanelBox>
    </div>
    <ol>
      <li v-for="([view, name, text], at) in STEPS" :key="view">
        <strong
          >{{ at + 1 }}. <a :href="link(view)">{{ name }}</a></strong
        >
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
  max-width: 940px;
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
.offers {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 12px;
}
.offers .offer {
  min-height: 220px;
  padding: 18px 20px;
}
.offer p {
  flex: 1;
}
li a {
  color: inherit;
  text-decoration: none;
}
li a:hover {
  text-decoration: underline;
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
