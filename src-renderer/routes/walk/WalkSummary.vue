<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, useTemplateRef, watch } from 'vue'
import { api } from '../../api/client.ts'
import { useLatest } from '../../api/use-latest.ts'
import FigureTiles from '../../components/FigureTiles.vue'
import LevelName from '../../components/LevelName.vue'
import PagedTable from '../../components/PagedTable.vue'
import PanelBox from '../../components/PanelBox.vue'
import SimulatedTag from '../../components/SimulatedTag.vue'
import WaitingNote from '../../components/WaitingNote.vue'
import { go, link } from '../../shell/route.ts'
import { useNotices } from '../../stores/notices.ts'
import { counted, shortMoment, whole } from '../../wording.ts'
import { openPage } from '../pages.ts'

const { walkId } = defineProps<{ walkId: number }>()
const notices = useNotices()
const summary = useLatest(() => ({ walkId }), api.routes.summary)
const walk = computed(() => summary.answer)
const main = useTemplateRef<{ $el: HTMLElement }>('main')
watch([main, walk], () => main.value?.$el.focus(), { flush: 'post' })

const remarks = computed(() => [
  ...walk.value!.skips.map((skip) => ({
    ...skip,
    text: `Skipped ${skip.sensors.length > 3 ? counted(skip.sensors.length, 'point') : skip.sensors.join(', ')}: ${skip.reason}`,
  })),
  ...walk.value!.notes.map((one) => ({ ...one, text: one.note })),
])

async function end() {
  await notices.attempt(() => api.routes.stop({ walkId, end: true }))
  await summary.ask()
}
</script>

<template>
  <WaitingNote v-if="!walk" :of="summary" />
  <div v-else class="page">
    <header class="row">
      <a v-if="walk.routeId" :href="link('routes', walk.routeId)">Route</a>
      <a v-else :href="link('status', walk.assetId!)">Asset</a>
      <h1 class="clipped">{{ walk.title }}</h1>
      <SimulatedTag v-if="walk.simulated" />
      <span class="muted"
        >Walk of {{ shortMoment(walk.startedAt) }}, {{ walk.endedAt ? 'ended' : 'paused' }}</span
      >
      <span class="pushed" />
      <template v-if="!walk.endedAt">
        <NButton size="small" @click="end">End the walk</NButton>
        <NButton ref="main" size="small" type="primary" @click="openPage('walk', walkId)"
          >Resume</NButton
        >
      </template>
      <NButton v-else ref="main" size="small" type="primary" @click="go('review')"
        >Go to Review</NButton
      >
    </header>
    <PanelBox title="Summary">
      <FigureTiles
        :figures="{
          'Points read': `${whole(walk.counts.read)} of ${whole(walk.counts.all)}`,
          'Points skipped': whole(walk.counts.skipped),
          'Machines to look at': whole(walk.exceptions.length),
          'Machines normal': whole(walk.normal),
          'Machines with no level yet': whole(walk.withoutLevel),
        }"
      />
    </PanelBox>
    <PanelBox v-if="walk.exceptions.length > 0" title="To look at, as they stand now">
      <PagedTable :rows="walk.exceptions">
        <template #head>
          <th>Machine</th>
          <th>Level</th>
          <th>Finding</th>
          <th>Action</th>
        </template>
        <template #default="{ row }">
          <tr>
            <th>
              <a :href="link('status', row.assetId)">{{ row.asset }}</a>
            </th>
            <td><LevelName :level="row.level" /></td>
            <td>{{ row.cause }}</td>
            <td>{{ row.action }}</td>
          </tr>
        </template>
      </PagedTable>
    </PanelBox>
    <PanelBox v-if="remarks.length > 0" title="Skipped and noted">
      <p v-for="({ assetId, asset, text }, at) in remarks" :key="at" class="remark">
        <a :href="link('status', assetId)">{{ asset }}</a> <span>{{ text }}</span>
      </p>
    </PanelBox>
  </div>
</template>

<style scoped>
th:first-child {
  width: 22%;
}
.remark {
  display: grid;
  grid-template-columns: 22% minmax(0, 1fr);
}
.remark a {
  padding-inline: 8px;
}
.remark a,
th a {
  text-decoration: none;
}
</style>
