<script setup lang="ts">
import { NCheckbox, NInput } from 'naive-ui'
import { computed } from 'vue'
import { api } from '../../api/client.ts'
import { useLatest } from '../../api/use-latest.ts'
import FieldFrame from '../../components/FieldFrame.vue'
import TextField from '../../components/TextField.vue'
import { useLive } from '../use-live.ts'
import type { WithPassword } from './drafts.ts'

const { withPassword } = defineProps<{
  example: string
  /** Those that have a password, outside a Live view. */
  withPassword?: { url: string; username: string | null; place: keyof typeof PLACES }[]
}>()
const login = defineModel<
  { url: string; username: string | null; caFile?: string | null } & WithPassword
>({ required: true })
const live = withPassword ? null : useLive()
const keyring = useLatest(
  () => true,
  () => api.monitoring.hasKeyring(),
)
const PLACES = {
  keyring: 'Kept in this computer’s keyring',
  file: 'Kept unencrypted',
  memory: 'Kept until Millwright closes',
}
const kept = computed(() =>
  (withPassword ?? live!.remembered!.withPassword).find(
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
        :placeholder="kept ? PLACES[kept.place] : ''"
        :input-props="{ id, autocomplete: 'new-password' }"
      />
    </FieldFrame>
  </div>
  <template v-if="login.password && keyring.answer === false">
    <p class="small muted">
      This computer has no keyring to protect the password, so it is forgotten when Millwright
      closes.
    </p>
    <NCheckbox v-model:checked="login.unencrypted">
      Store it unencrypted instead, so that recording can resume by itself
    </NCheckbox>
  </template>
  <TextField
    v-if="login.url.startsWith('mqtts')"
    :model-value="login.caFile ?? ''"
    label="Path of the plant’s own certificate authority (PEM), if it has one"
    @update:model-value="login.caFile = $event || null"
  />
</template>
