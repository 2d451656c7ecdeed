<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { reactive, ref } from 'vue'
import FormDialog from '../components/FormDialog.vue'
import TextField from '../components/TextField.vue'
import { typedLogins, type WithPassword } from './set-up/drafts.ts'
import LoginFields from './set-up/LoginFields.vue'
import { useLive } from './use-live.ts'

const live = useLive()
const on = ref(true)
const broker = reactive<NonNullable<typeof live.setUp.publish> & WithPassword>({
  ...{ url: '', username: null, caFile: null, topic: 'millwright' },
  ...live.setUp.publish,
})

function submit() {
  const { url, username, caFile, topic } = broker
  return on.value
    ? live.save({ publish: { url, username, caFile, topic } }, typedLogins([broker]))
    : live.save({ publish: null })
}
</script>

<template>
  <FormDialog
    title="Publish levels and alarms"
    confirm="Save"
    :submit
    :disabled="on && !broker.url"
  >
    <NCheckbox v-model:checked="on">Send each level and alarm to the plant’s MQTT broker</NCheckbox>
    <template v-if="on">
      <LoginFields :model-value="broker" example="mqtt://broker:1883" />
      <TextField
        v-model="broker.topic"
        label="Topic"
        :hint="`They go to ${broker.topic}/ASSET/level and ${broker.topic}/ASSET/alarm.`"
      />
    </template>
  </FormDialog>
</template>
