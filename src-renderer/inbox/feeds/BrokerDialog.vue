<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { reactive } from 'vue'
import { api } from '../../api/client.ts'
import FormDialog from '../../components/FormDialog.vue'
import TextField from '../../components/TextField.vue'
import { typedLogins, type WithPassword } from '../../live/set-up/drafts.ts'
import LoginFields from '../../live/set-up/LoginFields.vue'
import type { BrokerStatus } from './types.ts'

const { status, attempt } = defineProps<{
  status: BrokerStatus | null
  attempt: (work: () => Promise<unknown>) => Promise<boolean>
}>()
const broker = reactive<BrokerStatus['setUp'] & WithPassword>({
  url: '',
  username: null,
  caFile: null,
  topics: 'plant/{asset}/{sensor}',
  fields: {},
  units: [],
  addsSensors: false,
  ...status?.setUp,
})
const withPassword = status?.password ? [{ ...status.setUp, place: status.password }] : []

const submit = () =>
  attempt(async () => {
    const { url, username, caFile, topics, fields, units, addsSensors } = broker
    const setUp = { url, username, caFile, topics, fields, units, addsSensors }
    const isNew = status === null
    await api.feeds.saveBroker({ setUp, passwords: typedLogins([broker]) })
    if (isNew) await api.feeds.switchBroker({ isOn: true })
  })
</script>

<template>
  <FormDialog
    title="The plant’s MQTT broker"
    :confirm="status ? 'Save' : 'Save and listen'"
    :submit
    :disabled="!broker.url || !broker.topics"
  >
    <LoginFields :model-value="broker" :with-password example="mqtt://broker:1883" />
    <TextField
      v-model.trim="broker.topics"
      label="Topics"
      hint="{asset} stands for an asset’s name or tag, {sensor} for its sensor, and * for any text."
    />
    <NCheckbox v-model:checked="broker.addsSensors">
      Add the sensors that an asset does not have yet, without asking
    </NCheckbox>
    <div v-for="(one, at) in broker.units" :key="one.sensor" class="row">
      <span>“{{ one.sensor }}” is in {{ one.unit }}, unless a message says.</span>
      <NButton class="pushed" size="tiny" @click="broker.units = broker.units.toSpliced(at, 1)">
        Forget
      </NButton>
    </div>
  </FormDialog>
</template>
