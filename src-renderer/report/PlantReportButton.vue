<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import ReportDialog from './ReportDialog.vue'

defineOptions({ inheritAttrs: false })
const open = ref(false)
</script>

<template>
  <NButton v-bind="$attrs" @click="open = true">Plant report…</NButton>
  <ReportDialog v-if="open" :subject="null" @close="open = false" />
</template>
