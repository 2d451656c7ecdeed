<script setup lang="ts">
import { NConfigProvider, NSpin } from 'naive-ui'
import { computed, watch } from 'vue'
import AssetPage from '../asset/AssetPage.vue'
import ImportView from '../import/ImportView.vue'
import PlantView from '../overview/PlantView.vue'
import ReviewView from '../review/ReviewView.vue'
import CasesView from '../cases/CasesView.vue'
import RoutesView from '../routes/RoutesView.vue'
import InboxView from '../inbox/InboxView.vue'
import SurveyView from '../survey/SurveyView.vue'
import RegisterView from '../register/RegisterView.vue'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import { useTheme } from '../stores/theme.ts'
import WorkspaceView from '../workspace/WorkspaceView.vue'
import FailureNotice from './FailureNotice.vue'
import { ASSET_VIEWS, route } from './route.ts'
import SideBar from './SideBar.vue'
import TroubleNote from './TroubleNote.vue'

const [plant, theme, notices] = [usePlant(), useTheme(), useNotices()]
/** An address whose asset is gone leads to the overview. */
const assetView = computed(
  () => plant.find(route.value.assetId) && ASSET_VIEWS.find((view) => view === route.value.view),
)
/** A workspace that cannot be opened is mended in the Workspace view. */
const canShow = computed(() => plant.assets !== null || route.value.view === 'workspace')

watch(route, notices.dismiss)
void plant.start()
</script>

<template>
  <NConfigProvider v-bind="theme.library" class="shell" preflight-style-disabled>
    <SideBar />
    <main>
      <TroubleNote v-if="route.view !== 'workspace'" />
      <NSpin v-if="!canShow && !plant.trouble" class="waiting" />
      <!-- A half-filled import, or its summary, is still there after a look at another view. -->
      <KeepAlive v-if="canShow" include="ImportView,InboxView">
        <WorkspaceView v-if="route.view === 'workspace'" />
        <ImportView v-else-if="route.view === 'import'" />
        <ReviewView v-else-if="route.view === 'review'" />
        <CasesView v-else-if="route.view === 'cases'" />
        <RoutesView v-else-if="route.view === 'routes'" />
        <InboxView v-else-if="route.view === 'inbox'" />
        <SurveyView v-else-if="route.view === 'survey'" />
        <RegisterView v-else-if="route.view === 'register'" />
        <AssetPage
          v-else-if="assetView && plant.opened"
          :key="plant.opened.id"
          :asset="plant.opened"
          :view="assetView"
        />
        <PlantView v-else-if="!assetView" :assets="plant.assets!" />
      </KeepAlive>
    </main>
    <FailureNotice />
  </NConfigProvider>
</template>

<style scoped>
.shell {
  display: grid;
  grid-template-columns: 208px minmax(0, 1fr);
  height: 100vh;
}
main {
  position: relative;
  overflow-y: auto;
}
.waiting {
  position: absolute;
  inset: 50%;
}
</style>
