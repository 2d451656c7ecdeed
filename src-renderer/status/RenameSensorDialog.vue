<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'

const { asset } = defineProps<{ asset: Asset }>()
const [plant, namesId] = [usePlant(), useId()]
const sensor = ref(asset.sensors[0].name)
const typed = ref('')
const name = computed(() => typed.value.trim())
const others = computed(() => asset.sensors.filter((one) => one.name !== sensor.value))
const namesake = computed(() =>
  others.value.find((one) => one.name.toLowerCase() === name.value.toLowerCase()),
)

const save = () =>
  plant.change(asset.id, () =>
    api.machine.renameSensor({
      assetId: asset.id,
      sensor: sensor.value,
      name: name.value,
      merges: namesake.value !== undefined,
    }),
  )
</script>

<template>
  <FormDialog
    title="Rename or merge a sensor"
    :confirm="namesake ? 'Merge' : 'Rename'"
    :submit="save"
    :disabled="!name || name === sensor"
  >
    <div class="halves">
      <ChoiceField
        v-model="sensor"
        label="Sensor"
        :choices="asset.sensors.map(({ name }) => [name, name])"
      />
      <TextField
        v-model="typed"
        label="New name"
        placeholder="Or another sensor’s, to merge"
        :list="namesId"
      />
    </div>
    <datalist :id="namesId">
      <option v-for="other in others" :key="other.name" :value="other.name" />
    </datalist>
    <p v-if="namesake" class="caution">
      The readings of “{{ sensor }}” become those of “{{ namesake.name }}”, and the two are graded
      as one history. Merge only what is the same point and direction.
    </p>
    <p class="muted">
      Labels, limits and the set-up are kept. Files and messages that still carry the old name will
      start a sensor of that name again.
    </p>
  </FormDialog>
</template>
