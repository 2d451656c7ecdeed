<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { ref } from 'vue'
import { api, withoutFlags } from '../api/client.ts'
import { usePolling } from '../live/use-polling.ts'
import { link } from '../shell/route.ts'

const LOOK_EVERY_MS = 5000

const troubles = ref<string[]>([])
usePolling(LOOK_EVERY_MS, async () => {
  troubles.value = await api.feeds.troubles().catch(() => troubles.value)
})
</script>

<template>
  <NAlert v-for="trouble in troubles" :key="trouble" type="warning">
    {{ withoutFlags(trouble) }} The verdicts that rest on it may be out of date.
    <a :href="link('inbox')">Open the Inbox</a>
  </NAlert>
</template>
