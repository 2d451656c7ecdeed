<script setup lang="ts">
import { computed, useId } from 'vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'

/** Suggests what the plant's other assets have, so that one name does not become two. */
const { of } = defineProps<{ of: 'area' | 'twins'; label: string; placeholder?: string }>()
const text = defineModel<string>({ required: true })
const [plant, list] = [usePlant(), useId()]
const known = computed(() => [...new Set(plant.assets?.flatMap((asset) => asset[of] ?? []))].sort())
</script>

<template>
  <div>
    <TextField v-model="text" :label :placeholder :list />
    <datalist :id="list">
      <option v-for="value in known" :key="value" :value />
    </datalist>
  </div>
</template>
