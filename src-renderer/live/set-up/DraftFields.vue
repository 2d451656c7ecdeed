<script setup lang="ts">
import { computed } from 'vue'
import type { Asset } from '../../api/types.ts'
import ChoiceField from '../../components/ChoiceField.vue'
import NumberField from '../../components/NumberField.vue'
import TextField from '../../components/TextField.vue'
import { usePlant } from '../../stores/plant.ts'
import type { Draft } from './drafts.ts'
import FolderFields from './FolderFields.vue'
import LoginFields from './LoginFields.vue'
import MqttFields from './MqttFields.vue'
import SoundFields from './SoundFields.vue'
import UsbFields from './UsbFields.vue'

const { asset } = defineProps<{ asset: Asset }>()
const draft = defineModel<Draft>({ required: true })
const plant = usePlant()
const playable = computed(() =>
  (plant.assets ?? [])
    .filter(({ id, measurements }) => id !== asset.id && measurements > 0)
    .map(({ name }) => [name, name] as const),
)
</script>

<template>
  <UsbFields v-if="draft.kind === 'mcc' || draft.kind === 'camera'" :model-value="draft" />
  <SoundFields v-else-if="draft.kind === 'sound'" :model-value="draft" />
  <MqttFields v-else-if="draft.kind === 'mqtt'" :model-value="draft" />
  <FolderFields v-else-if="draft.kind === 'folder'" :model-value="draft" />
  <template v-else-if="draft.kind === 'flir'">
    <LoginFields :model-value="draft" example="http://192.168.0.10" />
    <div class="fields">
      <TextField v-model="draft.sensor" label="Sensor name" />
      <NumberField v-model="draft.intervalSeconds" label="A picture every" unit="s" />
    </div>
  </template>
  <div v-else-if="draft.kind === 'replay'" class="fields">
    <ChoiceField v-model="draft.asset" label="Asset to replay" :choices="playable" />
    <NumberField v-model="draft.intervalSeconds" label="A measurement every" unit="s" />
  </div>
  <p v-else class="muted">
    Four accelerometers, two microphones and a thermal camera on a gearbox that does not exist. Once
    it is connected you can inject faults and break sensors. The asset is marked as simulated.
  </p>
</template>
