<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { everyText } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { link } from '../shell/route.ts'
import { counted, whole } from '../wording.ts'
import { openPage } from './pages.ts'
import ShareBar from './ShareBar.vue'
import StartDialog from './StartDialog.vue'
import { dueText, shareText } from './wording.ts'

const routes = useLatest(
  () => true,
  () => api.routes.list(),
)
const starting = ref<number | null>(null)
</script>

<template>
  <div class="page">
    <header class="row">
      <h1>Routes</h1>
      <NButton class="pushed" size="small" @click="openPage('edit')">New route</NButton>
    </header>
    <WaitingNote v-if="!routes.answer" :of="routes" />
    <EmptyNote v-else-if="routes.answer.length === 0">
      <p>
        A route lists measuring points in the order that you walk them, and says when they are due.
        Readings count however they come: from a walk, an import or the keyboard.
      </p>
      <NButton type="primary" @click="openPage('edit')">Make the first route</NButton>
    </EmptyNote>
    <PanelBox v-else title="Soonest due first">
      <table>
        <thead>
          <tr>
            <th>Route</th>
            <th>When</th>
            <th colspan="2">Done</th>
            <th class="number">Points due</th>
            <th class="number">Points missed</th>
            <th><span class="unseen">Walk</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="one in routes.answer" :key="one.id">
            <th>
              <div class="row">
                <a class="name" :href="link('routes', one.id)">{{ one.name }}</a>
                <SimulatedTag v-if="one.simulated" />
              </div>
              <p class="small muted">
                {{ counted(one.machines, 'machine') }}, {{ counted(one.points, 'point') }}
              </p>
            </th>
            <td>
              <p :class="{ caution: one.due + one.missed > 0 }">{{ dueText(one) }}</p>
              <p class="small muted">{{ everyText(one.everyDays) }}</p>
            </td>
            <td class="share">
              <ShareBar :done="one.done" :lost="one.missed" :all="one.points" />
            </td>
            <td class="number">{{ shareText(one.share) }}</td>
            <td class="number" :class="{ muted: !one.due }">{{ whole(one.due) }}</td>
            <td class="number" :class="one.missed ? 'caution' : 'muted'">
              {{ whole(one.missed) }}
            </td>
            <td class="number">
              <NButton
                size="small"
                :type="one.due + one.missed > 0 ? 'primary' : 'default'"
                :disabled="one.points === 0"
                :aria-label="`${one.isUnderWay ? 'Resume' : 'Walk'} ${one.name}`"
                @click="starting = one.id"
                >{{ one.isUnderWay ? 'Resume…' : 'Walk…' }}</NButton
              >
            </td>
          </tr>
        </tbody>
      </table>
    </PanelBox>
    <StartDialog v-if="starting" :route-id="starting" @close="starting = null" />
  </div>
</template>

<style scoped>
.name {
  font-size: 14px;
  font-weight: 600;
  text-decoration: none;
}
.share {
  width: 18%;
}
tbody :is(th, td) {
  padding-block: 9px;
}
</style>
