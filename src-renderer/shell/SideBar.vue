<script setup lang="ts">
import { computed } from 'vue'
import { firstView } from '../asset/first-view.ts'
import JobProgress from '../components/JobProgress.vue'
import LevelName from '../components/LevelName.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { useTheme } from '../stores/theme.ts'
import { link, route } from './route.ts'

const [plant, jobs, theme] = [usePlant(), useJobs(), useTheme()]
const openId = computed(() => (route.value.view === 'import' ? null : route.value.assetId))
</script>

<template>
  <aside>
    <p class="brand"><img src="./logo.svg" alt="" width="24" height="24" />Millwright</p>
    <nav aria-label="Main">
      <a class="entry" :href="link('plant')" :aria-current="route.view === 'plant'"
        >Plant overview</a
      >
      <a class="entry" :href="link('import')" :aria-current="route.view === 'import'">Import</a>
    </nav>
    <h3 v-if="plant.assets?.length">Assets</h3>
    <nav class="assets" aria-label="Assets">
      <a
        v-for="asset in plant.assets"
        :key="asset.id"
        class="entry"
        :href="link(firstView(asset), asset.id)"
        :aria-current="asset.id === openId"
        :title="asset.name"
      >
        <p class="clipped">{{ asset.name }}</p>
        <p class="small muted">
          <LevelName :level="asset.verdict.level" />{{ asset.simulated ? ' · simulated' : '' }}
        </p>
      </a>
    </nav>
    <section
      v-for="job in jobs.running"
      :key="job.id"
      class="job small"
      aria-label="Work in progress"
    >
      <p v-if="job.assetId" class="clipped muted">{{ plant.find(job.assetId)?.name }}</p>
      <JobProgress :job />
    </section>
    <button class="entry muted" @click="theme.toggle">
      {{ theme.dark ? 'Light' : 'Dark' }} theme
    </button>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
  padding: 14px 8px 8px;
  border-right: 1px solid var(--line);
  background: var(--rail);
}
.brand {
  display: flex;
  align-items: center;
  gap: 9px;
  padding: 0 8px 8px;
  font-size: 16px;
  font-weight: 650;
}
nav .entry {
  margin-bottom: 2px;
  padding-block: 7px;
  font-weight: 500;
}
h3 {
  padding: 8px 8px 0;
}
.assets {
  flex: 1;
  overflow-y: auto;
}
.job {
  padding: 8px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--panel);
}
button.muted {
  color: var(--muted);
}
</style>
