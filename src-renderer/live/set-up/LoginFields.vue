<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import FieldFrame from '../../components/FieldFrame.vue'
import TextField from '../../components/TextField.vue'
import { useLive } from '../use-live.ts'
import type { WithPassword } from './drafts.ts'

defineProps<{ example: string }>()
const login = defineModel<
  { url: string; username: string | null; caFile?: string | null } & WithPassword
>({ required: true })
const live = useLive()
const isKept = computed(() =>
  live.remembered!.withPassword.some(
    ({ url, username }) => url === login.value.url && username === login.value.username,
  ),
)
</script>

<template>
  <TextField v-model.trim="login.url" label="Address" :placeholder="example" />
  <div class="halves">
    <TextField
      :model-value="login.username ?? ''"
      label="User name, if it asks for one"
      @update:model-value="login.username = $event || null"
    />
    <FieldFrame v-slot="{ id }" label="Password">
      <NInput
        v-model:value="login.password"
        size="small"
        type="password"
        :placeholder="isKept ? 'Kept from before' : ''"
        :input-props="{ id, autocomplete: 'new-password' }"
      />
    </FieldFrame>
  </div>
  <TextField
    v-if="login.url.startsWith('mqtts')"
    :model-value="login.caFile ?? ''"
    label="Path of the plant’s own certificate authority (PEM), if it has one"
    @update:model-value="login.caFile = $event || null"
  />
</template>
