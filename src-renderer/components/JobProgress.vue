<script setup lang="ts">
import { NButton, NProgress } from 'naive-ui'
import type { Job } from '../api/types.ts'
import { useJobs } from '../stores/jobs.ts'
import { duration } from '../wording.ts'

/** No job means that its process is still starting. */
defineProps<{ job?: Job }>()
const jobs = useJobs()
</script>

<template>
  <div class="progress">
    <strong>{{ job?.stage ?? 'Starting' }}</strong>
    <NProgress
      :percentage="100 * (job?.share ?? 0)"
      :show-indicator="false"
      :height="6"
      color="var(--accent)"
    />
    <div class="row">
      <span class="muted">
        {{ job?.secondsLeft ? `About ${duration(job.secondsLeft)} left` : 'Working…' }}
      </span>
      <NButton class="pushed" size="tiny" :disabled="!job" @click="jobs.cancel(job!)"
        >Cancel</NButton
      >
    </div>
  </div>
</template>

<style scoped>
.progress {
  display: grid;
  gap: 6px;
}
</style>
