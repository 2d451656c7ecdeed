<script setup lang="ts">
import { computed } from 'vue'
import JobProgress from '../components/JobProgress.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { useTheme } from '../stores/theme.ts'
import AssetList from './AssetList.vue'
import { link, route } from './route.ts'

const [plant, jobs, theme] = [usePlant(), useJobs(), useTheme()]
// A verdict that is being worked out says so where it shows.
const shownJobs = computed(() => jobs.running.filter(({ kind }) => kind !== 'updateHealth'))
</script>

<template>
  <aside>
    <p class="brand"><img src="./logo.svg" alt="" width="24" height="24" />Millwright</p>
    <nav aria-label="Main">
      <a class="entry" :href="link('plant')" :aria-current="route.view === 'plant'"
        >Plant overview</a
      >
      <a class="entry" :href="link('review')" :aria-current="route.view === 'review'">Review</a>
      <a class="entry" :href="link('cases')" :aria-current="route.view === 'cases'">Cases</a>
      <a class="entry" :href="link('routes')" :aria-current="route.view === 'routes'">Routes</a>
      <a class="entry" :href="link('inbox')" :aria-current="route.view === 'inbox'">Inbox</a>
      <a class="entry" :href="link('survey')" :aria-current="route.view === 'survey'">Survey</a>
      <a class="entry" :href="link('register')" :aria-current="route.view === 'register'"
        >Register</a
      >
      <a class="entry" :href="link('import')" :aria-current="route.view === 'import'">Import</a>
      <a class="entry" :href="link('workspace')" :aria-current="route.view === 'workspace'"
        >Workspace</a
      >
    </nav>
    <AssetList />
    <section v-for="job in shownJobs" :key="job.id" class="job small" aria-label="Work in progress">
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
