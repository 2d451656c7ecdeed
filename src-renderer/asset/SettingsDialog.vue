<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { reactive } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import SettingsFields from './SettingsFields.vue'

const { asset } = defineProps<{ asset: Asset }>()
const emit = defineEmits<{ close: [] }>()
const [plant, notices] = [usePlant(), useNotices()]
const settings = reactive({ rpm: asset.rpm, machineClass: asset.machineClass })

async function save() {
  if (!(await notices.attempt(() => api.assets.update({ assetId: asset.id, settings })))) return
  await plant.refresh()
  emit('close')
}
</script>

<template>
  <NModal
    show
    preset="card"
    title="Speed and ISO class"
    size="small"
    style="width: 480px"
    @update:show="emit('close')"
  >
    <form class="stack" @submit.prevent="save">
      <div class="fields">
        <SettingsFields v-model:rpm="settings.rpm" v-model:machine-class="settings.machineClass" />
      </div>
      <p class="muted">The verdict follows at once. Cluster again for the labels to follow too.</p>
      <NButton
        class="pushed"
        type="primary"
        attr-type="submit"
        :disabled="Number.isNaN(settings.rpm)"
        >Save</NButton
      >
    </form>
  </NModal>
</template>
