<script setup lang="ts">
import { route } from '../shell/route.ts'
import CaseList from './CaseList.vue'
import CasePage from './CasePage.vue'
</script>

<template>
  <CasePage v-if="route.itemId" :key="route.itemId" :number="route.itemId" />
  <CaseList v-else />
</template>
