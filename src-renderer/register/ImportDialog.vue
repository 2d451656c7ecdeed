<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { ref } from 'vue'
import { CLEARING_CELL } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { fileName } from '../wording.ts'
import RevisionDialog from './RevisionDialog.vue'

defineProps<{ path: string }>()
const renames = ref(false)
</script>

<template>
  <RevisionDialog
    v-slot="{ busy }"
    :title="`Import ${fileName(path)}`"
    job="importRegister"
    :request="{ path, renames }"
    :call="api.register.import"
    eager
  >
    <div class="row">
      <p class="muted">
        An empty cell changes nothing, and {{ CLEARING_CELL }} clears a value. No asset is deleted.
      </p>
      <NCheckbox v-model:checked="renames" class="pushed" :disabled="busy"
        >Allow renaming by tag</NCheckbox
      >
    </div>
  </RevisionDialog>
</template>
