<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import DialogBox from '../components/DialogBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { counted, fileName, shortMoment } from '../wording.ts'
import CorrectForm from './CorrectForm.vue'

const { importId } = defineProps<{ importId: number }>()
defineEmits<{ close: [corrected: boolean] }>()

const file = ref<string>()
const scope = computed(() => ({ importId, file: file.value }))
const stated = useLatest(() => scope.value, api.imports.describe)
const choices = computed(() => {
  const { files } = stated.answer!
  return [
    [undefined, `All ${counted(files.length, 'file')}`] as const,
    ...files.map(
      ({ file, time }) =>
        [file, `${fileName(file)}${time ? `, ${shortMoment(time)}` : ''}`] as const,
    ),
  ]
})
</script>

<template>
  <DialogBox title="Correct this import" :width="720" unsaved @close="$emit('close', false)">
    <div class="stack">
      <template v-if="stated.answer">
        <p class="source muted">{{ stated.answer.asset }}, from {{ stated.answer.source }}</p>
        <ChoiceField v-if="choices.length > 2" v-model="file" label="Correct" :choices />
      </template>
      <CorrectForm
        v-if="stated.current"
        :key="file"
        :scope
        :stated="stated.current"
        @close="$emit('close', $event)"
      />
      <WaitingNote v-else :of="stated" />
    </div>
  </DialogBox>
</template>

<style scoped>
.source {
  overflow-wrap: anywhere;
}
</style>
