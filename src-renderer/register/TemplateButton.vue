<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import {
  TEMPLATE_NAMES,
  templatePoints,
  TEMPLATES,
  type TemplateName,
} from '../../src-main/api/constants.ts'
import SettingsDialog from '../asset/SettingsDialog.vue'
import DialogBox from '../components/DialogBox.vue'

defineEmits<{ saved: [] }>()
const step = ref<'choosing' | 'filling' | null>(null)
const template = ref<TemplateName>()

const pointsOf = (name: TemplateName) =>
  templatePoints(name, '', '')
    .map(({ sensor }) => sensor)
    .join(' ')

function start(name?: TemplateName) {
  template.value = name
  step.value = 'filling'
}
</script>

<template>
  <NButton size="small" @click="step = 'choosing'">New asset…</NButton>
  <DialogBox
    v-if="step === 'choosing'"
    title="What kind of machine is it?"
    :width="480"
    @close="step = null"
  >
    <button v-for="name in TEMPLATE_NAMES" :key="name" class="entry" @click="start(name)">
      <strong>{{ TEMPLATES[name].title }}</strong>
      <span class="small muted">{{ pointsOf(name) }}</span>
    </button>
    <button class="entry" @click="start()">
      <strong>Another machine</strong>
      <span class="small muted">Name its points yourself, or let its first readings name them</span>
    </button>
  </DialogBox>
  <SettingsDialog
    v-if="step === 'filling'"
    :template
    @saved="$emit('saved')"
    @close="step = null"
  />
</template>

<style scoped>
.entry {
  display: grid;
}
</style>
