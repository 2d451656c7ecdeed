<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref, useTemplateRef } from 'vue'
import {
  CASE_PROGRESS,
  MOST_CASE_CHARACTERS,
  type CaseProgress,
} from '../../src-main/api/constants.ts'
import type { WorkItem } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import TextArea from '../components/TextArea.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'
import { draftOf, keepDraft, saveDraft, type Draft } from './drafts.ts'

/** The engineer's part of a case. Saving also marks it as reviewed. Ctrl+Enter saves. */
const { item, confirm = 'Save' } = defineProps<{ item: WorkItem; confirm?: string }>()
const emit = defineEmits<{ saved: [item: WorkItem] }>()
const plant = usePlant()
const form = useTemplateRef('form')
const busy = ref(false)

const stored = computed((): Draft => ({
  progress: item.progress,
  diagnosis: item.diagnosis ?? '',
  recommendation: item.recommendation ?? '',
  workOrder: item.workOrder ?? '',
}))
const changes = computed(() => draftOf(item))

/** Only what was typed is held and sent, so a change from elsewhere is not written over. */
const field = <Key extends keyof Draft>(key: Key) =>
  computed({
    get: () => ({ ...stored.value, ...changes.value })[key],
    set(value) {
      const next = { ...changes.value, [key]: value }
      if (value === stored.value[key]) delete next[key]
      keepDraft(item, next)
    },
  })
const fields = reactive({
  progress: field('progress'),
  diagnosis: field('diagnosis'),
  recommendation: field('recommendation'),
  workOrder: field('workOrder'),
})

async function save() {
  if (busy.value) return
  busy.value = true
  await plant.change(item.assetId, async () =>
    emit('saved', await saveDraft(item, { reviewed: true })),
  )
  busy.value = false
}

defineExpose({ save, focus: () => form.value!.querySelector('textarea')!.focus() })
</script>

<template>
  <form ref="form" class="stack" @submit.prevent="save" @keydown.ctrl.enter.prevent="save">
    <TextArea
      v-model="fields.diagnosis"
      label="Your diagnosis"
      :most="MOST_CASE_CHARACTERS"
      :placeholder="item.cause"
    />
    <TextArea
      v-model="fields.recommendation"
      label="Your recommendation"
      :most="MOST_CASE_CHARACTERS"
      :placeholder="item.action ?? ''"
    />
    <div class="halves">
      <ChoiceField
        v-model="fields.progress"
        label="Status"
        :choices="Object.entries(CASE_PROGRESS) as [CaseProgress, string][]"
        :disabled="item.status === 'closed'"
      />
      <TextField v-model="fields.workOrder" label="Work order" />
    </div>
    <div class="row">
      <NButton size="small" type="primary" attr-type="submit" :loading="busy">{{
        confirm
      }}</NButton>
      <NButton v-if="changes" size="small" @click="keepDraft(item, {})">Discard</NButton>
      <slot v-else />
      <span v-if="changes" class="small caution" role="status">Not saved yet</span>
    </div>
  </form>
</template>
