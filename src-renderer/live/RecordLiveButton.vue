<script setup lang="ts">
import { NButton } from 'naive-ui'
import { reactive, ref } from 'vue'
import { PLAIN_SET_UP, SOURCE_KINDS, type SourceKind } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import TextField from '../components/TextField.vue'
import { go } from '../shell/route.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import { chosenKind, KINDS } from './set-up/drafts.ts'

/** Creates an asset, and opens its Live view at the set-up of the chosen source. */
const [notices, plant] = [useNotices(), usePlant()]
const asking = ref(false)
const form = reactive({ name: '', kind: null as SourceKind | null })

async function submit() {
  const setUp = { ...PLAIN_SET_UP, name: form.name }
  const made = await notices.attempt(() => api.machine.save({ setUp }))
  if (!made) return false
  chosenKind.value = form.kind
  await plant.refresh()
  go('live', made.assetId)
  return true
}
</script>

<template>
  <NButton v-bind="$attrs" @click="asking = true">Record live…</NButton>
  <FormDialog
    v-if="asking"
    title="Record a machine live"
    confirm="Continue"
    :submit
    :disabled="!form.name.trim() || !form.kind"
    @close="asking = false"
  >
    <TextField v-model="form.name" label="Asset name" placeholder="Such as Pump 3" />
    <ChoiceField
      v-model="form.kind"
      label="Source"
      :choices="KINDS.map((kind) => [kind, SOURCE_KINDS[kind].title] as const)"
    />
  </FormDialog>
</template>
