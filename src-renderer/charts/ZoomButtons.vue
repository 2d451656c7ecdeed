<script setup lang="ts">
import { NButton } from 'naive-ui'
import { stretchOf, zoomed, type Span } from './scale.ts'

const { whole } = defineProps<{ whole: Span }>()
const zoom = defineModel<Span | null>({ required: true })

const slid = ([from, to]: Span, share: number) =>
  stretchOf(whole, from + share * (to - from), to - from)

const BUTTONS: [sign: string, name: string, change: (shown: Span) => Span | null][] = [
  ['‹', 'Move left', (shown) => slid(shown, -0.5)],
  ['›', 'Move right', (shown) => slid(shown, 0.5)],
  ['−', 'Zoom out', (shown) => zoomed(whole, shown, 2)],
  ['+', 'Zoom in', (shown) => zoomed(whole, shown, 0.5)],
  ['All', 'Show all', () => null],
]
</script>

<template>
  <div>
    <NButton
      v-for="[sign, name, change] in BUTTONS"
      :key="name"
      size="tiny"
      quaternary
      :aria-label="name"
      :title="name"
      :disabled="!zoom && sign !== '+'"
      @click="zoom = change(zoom ?? whole)"
      >{{ sign }}</NButton
    >
  </div>
</template>
