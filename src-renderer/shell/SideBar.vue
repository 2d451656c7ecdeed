<script setup lang="ts">
import { computed } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import JobProgress from '../components/JobProgress.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { useTheme } from '../stores/theme.ts'
import { counted, whole } from '../wording.ts'
import AssetTree from './AssetTree.vue'
import { link, route } from './route.ts'

/** After the overview, in the order of a month's work. */
const ENTRIES = {
  plant: 'Plant overview',
  register: 'Register',
  routes: 'Routes',
  inbox: 'Inbox',
  import: 'Import',
  survey: 'Survey',
  review: 'Review',
  cases: 'Cases',
} as const

const [plant, jobs, theme] = [usePlant(), useJobs(), useTheme()]
// A verdict that is being worked out says so where it shows.
const shownJobs = computed(() => jobs.running.filter(({ kind }) => kind !== 'updateHealth'))

const cases = useLatest(
  () => plant.assets !== null,
  async () => ({ ...(await api.assets.caseCounts()), toReview: await api.review.count() }),
  () => plant.assets,
)
const counts = computed((): Record<string, { count: number; title: string } | undefined> => {
  const { toReview = 0, open = 0 } = cases.answer ?? {}
  return {
    review: toReview
      ? { count: toReview, title: `${counted(toReview, 'exception')} to review` }
      : undefined,
    cases: open ? { count: open, title: counted(open, 'open case') } : undefined,
  }
})
</script>

<template>
  <aside>
    <p class="brand"><img src="./logo.svg" alt="" width="24" height="24" />Millwright</p>
    <nav aria-label="Main">
      <a
        v-for="(name, view) in ENTRIES"
        :key="view"
        class="entry"
        :href="link(view)"
        :aria-current="route.view === view"
        :title="counts[view]?.title"
        >{{ name
        }}<span v-if="counts[view]" class="count" :class="view" aria-hidden="true">{{
          whole(counts[view].count)
        }}</span></a
      >
    </nav>
    <AssetTree />
    <section v-for="job in shownJobs" :key="job.id" class="job small" aria-label="Work in progress">
      <p v-if="job.assetId" class="clipped muted">{{ plant.find(job.assetId)?.name }}</p>
      <JobProgress :job />
    </section>
    <footer>
      <a class="entry" :href="link('workspace')" :aria-current="route.view === 'workspace'"
        >Workspace</a
      >
      <button class="entry muted" @click="theme.toggle">
        {{ theme.dark ? 'Light' : 'Dark' }} theme
      </button>
    </footer>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
  padding: 12px 6px 6px;
  border-right: 1px solid var(--line);
  background: var(--rail);
}
.brand {
  display: flex;
  align-items: center;
  gap: 9px;
  padding: 0 6px;
  font-size: 16px;
  font-weight: 650;
}
nav,
footer {
  display: grid;
  grid-template-columns: auto auto;
  gap: 1px;
  white-space: nowrap;
}
nav {
  padding-bottom: 8px;
  border-bottom: 1px solid var(--line);
}
footer {
  padding-top: 6px;
  border-top: 1px solid var(--line);
}
.entry {
  padding: 4px 6px;
}
a.entry {
  font-weight: 500;
}
.count {
  margin-left: 5px;
  padding: 0 5px;
  border-radius: 8px;
  background: var(--line);
  font-size: 11px;
  font-weight: 600;
}
.count.review {
  background: var(--accent);
  color: var(--rail);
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
