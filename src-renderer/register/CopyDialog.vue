<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import SuggestingField from '../asset/SuggestingField.vue'
import ChoiceField from '../components/ChoiceField.vue'
import { counted } from '../wording.ts'
import RevisionDialog from './RevisionDialog.vue'
import type { RegisterRow } from './types.ts'

/** One of `assets` is copied to the others. */
const { assets } = defineProps<{ assets: RegisterRow[] }>()
const sourceId = ref<number | null>(null)
const twins = ref('')
const source = computed(() => assets.find(({ id }) => id === sourceId.value))
const choices = assets.map(({ id, name }) => [id, name] as const)
const assetIds = assets.map(({ id }) => id)

const request = computed(() =>
  source.value
    ? { sourceId: source.value.id, assetIds, twins: twins.value.trim() || undefined }
    : null,
)
</script>

<template>
  <RevisionDialog
    :title="`Copy a set-up to ${counted(assets.length - 1, 'twin')}`"
    job="copySetUp"
    :request
    :call="api.register.copy"
  >
    <p class="muted">
      The others get its speed, class, bearings, shafts, sensors, limits, bands, nameplate and
      interval. Each keeps its name, area, tag, criticality, serial number and measurements.
    </p>
    <div class="halves">
      <ChoiceField v-model="sourceId" label="Copy from" :choices />
      <SuggestingField
        v-model="twins"
        of="twins"
        label="Their group of twins"
        :placeholder="source?.twins ?? source?.name"
      />
    </div>
  </RevisionDialog>
</template>
