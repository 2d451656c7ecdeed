<script setup lang="ts">
import LiveView from '../live/LiveView.vue'
import AnalyseView from '../analyse/AnalyseView.vue'
import ThermalView from '../thermal/ThermalView.vue'
import type { Asset } from '../api/types.ts'
import LabelView from '../label/LabelView.vue'
import ReportView from '../report/ReportView.vue'
import type { AssetView } from '../shell/route.ts'
import StatusView from '../status/StatusView.vue'
import TrainView from '../train/TrainView.vue'
import { prepareSheet } from '../trend/sheet.ts'
import AssetHeader from './AssetHeader.vue'

const { asset } = defineProps<{ asset: Asset; view: AssetView }>()
prepareSheet(asset.id)

const VIEWS = {
  status: StatusView,
  live: LiveView,
  analyse: AnalyseView,
  thermal: ThermalView,
  label: LabelView,
  train: TrainView,
  report: ReportView,
}
</script>

<template>
  <div>
    <AssetHeader :asset :view />
    <component :is="VIEWS[view]" :asset />
  </div>
</template>
