<script setup lang="ts">
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import FormDialog from '../components/FormDialog.vue'
import { go } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'

const { asset } = defineProps<{ asset: Asset }>()
const plant = usePlant()

async function remove() {
  const done = await plant.change(null, () => api.assets.delete({ assetId: asset.id }))
  if (done) go('plant')
  return done
}
</script>

<template>
  <FormDialog title="Delete this asset?" confirm="Delete it" danger :submit="remove">
    <p>
      <strong>{{ asset.name }}</strong> and its {{ counted(asset.measurements, 'measurement') }}
      will be hidden everywhere. You can bring it back from the foot of the plant overview.
    </p>
  </FormDialog>
</template>
