<script setup lang="ts">
import { MQTT_FIELDS } from '../../../src-main/api/constants.ts'
import NumberField from '../../components/NumberField.vue'
import TextField from '../../components/TextField.vue'
import type { DraftOf } from './drafts.ts'
import LoginFields from './LoginFields.vue'
import QuantityField from './QuantityField.vue'

const draft = defineModel<DraftOf<'mqtt'>>({ required: true })
</script>

<template>
  <LoginFields :model-value="draft" example="mqtt://broker:1883, or mqtts:// for TLS" />
  <TextField v-model.trim="draft.topic" label="Topic" placeholder="Such as plant/pump-3/#" />
  <details>
    <summary>For a gateway with its own form of message</summary>
    <p class="small muted">What its messages leave out</p>
    <div class="quarters">
      <TextField
        :model-value="draft.stated.sensor ?? ''"
        label="Sensor name"
        @update:model-value="draft.stated.sensor = $event || undefined"
      />
      <QuantityField
        :model-value="draft.stated"
        label="It measures"
        unstated="As each message says"
      />
      <NumberField
        :model-value="draft.stated.rateHz ?? null"
        label="Sample rate"
        unit="Hz"
        @update:model-value="draft.stated.rateHz = $event ?? undefined"
      />
      <NumberField
        :model-value="draft.stated.scale ?? null"
        label="Multiply numbers by"
        @update:model-value="draft.stated.scale = $event ?? undefined"
      />
    </div>
    <p class="small muted">Where they keep each field, such as data.x</p>
    <div class="quarters">
      <TextField
        v-for="field in MQTT_FIELDS"
        :key="field"
        :model-value="draft.fields[field] ?? ''"
        :label="field"
        :placeholder="field"
        @update:model-value="draft.fields[field] = $event || undefined"
      />
    </div>
  </details>
</template>

<style scoped>
.quarters {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 6px 10px;
}
p {
  margin: 8px 0 2px;
}
</style>
