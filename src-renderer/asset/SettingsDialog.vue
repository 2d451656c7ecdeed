<script setup lang="ts">
import { NModal } from 'naive-ui'
import { PLAIN_SET_UP } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useAnswer } from '../api/use-answer.ts'
import type { SetUp } from './set-up-draft.ts'
import SetUpForm from './SetUpForm.vue'

/** Without an asset it creates one. */
const { asset } = defineProps<{ asset?: Asset }>()
const emit = defineEmits<{ close: []; saved: [assetId: number] }>()

const assetId = asset?.id
const setUp = useAnswer<SetUp>(async () => (assetId ? api.machine.get({ assetId }) : PLAIN_SET_UP))

function finish(savedId: number) {
  emit('saved', savedId)
  emit('close')
}
</script>

<template>
  <NModal
    v-if="setUp"
    show
    preset="card"
    :title="asset ? 'Set-up' : 'New asset'"
    size="small"
    style="width: 900px"
    :mask-closable="false"
    @update:show="emit('close')"
  >
    <SetUpForm :asset :set-up @saved="finish" />
  </NModal>
</template>
