<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { useNotices } from '../stores/notices.ts'
import { usePageEvent } from './input.ts'

const notices = useNotices()
usePageEvent('input', notices.outdate)
usePageEvent('click', notices.outdate)
</script>

<template>
  <div v-if="notices.failure" class="notice">
    <NAlert
      :key="notices.failure.reason"
      :type="notices.failure.cancelled ? 'info' : 'error'"
      :title="notices.failure.reason"
      closable
      @close="notices.dismiss"
    >
      {{ notices.failure.remedy }}
    </NAlert>
  </div>
</template>

<style scoped>
.notice {
  position: fixed;
  bottom: 20px;
  left: 50%;
  z-index: 5000;
  width: 560px;
  translate: -50%;
  border-radius: 5px;
  background: var(--panel);
  box-shadow: 0 8px 30px #0006;
  overflow-wrap: anywhere;
}
</style>
