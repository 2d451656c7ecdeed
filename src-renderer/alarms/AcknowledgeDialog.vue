<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { reactive } from 'vue'
import type { Alarm } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import FormDialog from '../components/FormDialog.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'

const { alarm } = defineProps<{ alarm: Alarm }>()
const plant = usePlant()
const form = reactive({
  by: localStorage.getItem('acknowledger') ?? '',
  why: '',
  close: alarm.acknowledged !== null,
})

function submit() {
  localStorage.setItem('acknowledger', form.by)
  return plant.change(alarm.assetId, () => api.alarms.acknowledge({ id: alarm.id, ...form }))
}
</script>

<template>
  <FormDialog
    title="Acknowledge the alarm"
    confirm="Acknowledge"
    :submit
    :disabled="!form.by.trim() || !form.why.trim()"
  >
    <p>{{ alarm.message }}</p>
    <TextField v-model="form.by" label="Your name" />
    <TextField v-model="form.why" label="What was found or done" />
    <NCheckbox v-if="!alarm.endedAt" v-model:checked="form.close">
      {{
        alarm.kind === 'sensor'
          ? 'Close it and its case too: the sensor has been taken away.'
          : 'Close it too. Its case stays open, and a worse level raises a new alarm.'
      }}
    </NCheckbox>
  </FormDialog>
</template>
