<script setup lang="ts">
import { NButton, NRadioButton, NRadioGroup } from 'naive-ui'
import { ref } from 'vue'
import type { Asset } from '../api/types.ts'
import VerdictCard from '../asset/VerdictCard.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import { go } from '../shell/route.ts'
import { hasModel } from '../stores/plant.ts'
import IssuedReports from './IssuedReports.vue'
import NewFiles from './NewFiles.vue'
import SaveButtons from './SaveButtons.vue'
import StoredAssessments from './StoredAssessments.vue'

defineProps<{ asset: Asset }>()
const part = ref<'stored' | 'new'>('stored')
const composing = ref(false)
</script>

<template>
  <div class="page">
    <VerdictCard :asset><SaveButtons v-model:composing="composing" :asset /></VerdictCard>
    <template v-if="hasModel(asset)">
      <NRadioGroup v-model:value="part" name="part" size="small">
        <NRadioButton value="stored">Stored measurements</NRadioButton>
        <NRadioButton value="new">Assess new files</NRadioButton>
      </NRadioGroup>
      <KeepAlive>
        <StoredAssessments v-if="part === 'stored'" :asset />
        <NewFiles v-else :asset />
      </KeepAlive>
    </template>
    <PanelBox v-else title="No model yet">
      <EmptyNote>
        Until a model is trained, the verdict rests on the baselines, the limits and your labels. A
        model assesses every stored measurement and any new file, each with its confidence.
        <NButton v-if="asset.hasLabels" @click="go('train', asset.id)">Train a model</NButton>
        <NButton v-else @click="go('label', asset.id)">Label the measurements</NButton>
      </EmptyNote>
    </PanelBox>
    <PanelBox title="Issued reports">
      <IssuedReports :subject="asset" @reuse="composing = true" />
    </PanelBox>
  </div>
</template>
