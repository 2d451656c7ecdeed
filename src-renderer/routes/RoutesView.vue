<script setup lang="ts">
import { shownPage as page } from './pages.ts'
import RouteEditor from './RouteEditor.vue'
import RouteList from './RouteList.vue'
import RoutePage from './RoutePage.vue'
import WalkPage from './walk/WalkPage.vue'
import WalkSummary from './walk/WalkSummary.vue'
</script>

<template>
  <div :key="`${page.name} ${page.id}`" class="routes">
    <RouteEditor v-if="page.name === 'edit'" :route-id="page.id" />
    <RoutePage v-else-if="page.name === 'route' && page.id" :route-id="page.id" />
    <WalkPage v-else-if="page.name === 'walk' && page.id" :walk-id="page.id" />
    <WalkSummary v-else-if="page.name === 'summary' && page.id" :walk-id="page.id" />
    <RouteList v-else />
  </div>
</template>

<style scoped>
.routes {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
}
</style>
