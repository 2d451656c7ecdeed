<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { go } from '../shell/route.ts'
import SettingsDialog from './SettingsDialog.vue'

/** Creates an asset before it has any data, and opens it where recording starts. */
const creating = ref(false)
</script>

<template>
  <NButton v-bind="$attrs" @click="creating = true">New asset…</NButton>
  <SettingsDialog v-if="creating" @saved="go('live', $event)" @close="creating = false" />
</template>
