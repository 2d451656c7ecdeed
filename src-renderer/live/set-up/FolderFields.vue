<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, watchEffect } from 'vue'
import NumberField from '../../components/NumberField.vue'
import TextField from '../../components/TextField.vue'
import PathPicker from '../../sources/PathPicker.vue'
import SourceFields from '../../sources/SourceFields.vue'
import { usePathChoice } from '../../sources/use-path-choice.ts'
import { useSourceForm } from '../../sources/use-source-form.ts'
import { copyOf } from '../wording.ts'
import type { DraftOf } from './drafts.ts'

const draft = defineModel<DraftOf<'folder'>>({ required: true })
const { picker, choose } = usePathChoice()
const earlier = copyOf(draft.value.reading)
const form = ref(useSourceForm(() => earlier))

async function browse() {
  const [path] = await choose('folder')
  if (!path) return
  draft.value.path = path
  form.value.chosen = { paths: [path] }
}

watchEffect(() => {
  draft.value.unfinished = (form.value.preview && form.value.missing) ?? undefined
  if (!form.value.missing) draft.value.reading = form.value.sources().reading ?? {}
})
</script>

<template>
  <div class="line">
    <TextField v-model.trim="draft.path" label="Folder to watch" />
    <NButton size="small" @click="browse">Choose…</NButton>
    <NumberField
      v-model="draft.settleSeconds"
      label="A file is complete once unchanged for"
      unit="s"
    />
  </div>
  <p class="muted">
    Where the files do not state their rate and units, show Millwright an example.
  </p>
  <SourceFields v-model="form" />
  <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
</template>

<style scoped>
.line {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto 230px;
  align-items: end;
  gap: 10px;
}
</style>
