<script setup lang="ts">
import { PLAIN_SET_UP, type TemplateName } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import DialogBox from '../components/DialogBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import type { SetUp } from './set-up-draft.ts'
import SetUpForm from './SetUpForm.vue'

/** Without an asset it creates one. */
const { asset } = defineProps<{ asset?: Asset; template?: TemplateName }>()
const emit = defineEmits<{ close: []; saved: [assetId: number] }>()

const assetId = asset?.id
const setUp = useLatest(
  () => true,
  async (): Promise<SetUp> => (assetId ? api.machine.get({ assetId }) : PLAIN_SET_UP),
)

function finish(savedId: number) {
  emit('saved', savedId)
  emit('close')
}
</script>

<template>
  <DialogBox :title="asset ? 'Set-up' : 'New asset'" :width="1040" unsaved @close="emit('close')">
    <SetUpForm v-if="setUp.answer" :asset :template :set-up="setUp.answer" @saved="finish" />
    <WaitingNote v-else :of="setUp" />
  </DialogBox>
</template>
