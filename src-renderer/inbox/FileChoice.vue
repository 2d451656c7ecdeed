<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import TextField from '../components/TextField.vue'
import { whole } from '../wording.ts'

/** Lets one answer hold for only some of a question's files. */
const { files } = defineProps<{ files: string[] }>()
const chosen = defineModel<string[]>({ required: true })
const filter = ref('')

const MOST_SHOWN = 200
const fitting = computed(() =>
  files.filter((file) => file.toLowerCase().includes(filter.value.trim().toLowerCase())),
)
</script>

<template>
  <p v-if="files.length === 1" class="muted">{{ files[0] }}</p>
  <template v-else>
    <div class="row filter">
      <TextField v-model="filter" bare label="Find files" placeholder="Find files" />
      <NButton size="small" @click="chosen = fitting">Tick only these</NButton>
      <NButton size="small" @click="chosen = []">Tick none</NButton>
      <span class="pushed muted">{{ whole(chosen.length) }} of {{ whole(files.length) }}</span>
    </div>
    <div class="files small" role="group" aria-label="Files">
      <label v-for="file in fitting.slice(0, MOST_SHOWN)" :key="file">
        <input v-model="chosen" type="checkbox" :value="file" /> {{ file }}
      </label>
      <p v-if="fitting.length > MOST_SHOWN" class="muted">
        And {{ whole(fitting.length - MOST_SHOWN) }} more.
      </p>
    </div>
  </template>
</template>

<style scoped>
.filter {
  flex-wrap: nowrap;
  white-space: nowrap;
}
.files {
  display: grid;
  gap: 2px;
  max-height: 170px;
  padding: 6px 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  overflow-y: auto;
}
</style>
