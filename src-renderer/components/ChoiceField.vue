<script setup lang="ts" generic="Value">
import FieldFrame from './FieldFrame.vue'

defineProps<{
  label: string
  choices: readonly (readonly [value: Value, text: string])[]
  disabled?: boolean
}>()
const chosen = defineModel<Value>({ required: true })
</script>

<template>
  <FieldFrame v-slot="{ id }" :label>
    <!-- The system's own list, which every keyboard and screen reader can work. -->
    <select :id v-model="chosen" :disabled>
      <option v-if="!choices.some(([value]) => value === chosen)" :value="chosen" disabled>
        Choose…
      </option>
      <option v-for="[value, text] in choices" :key="text" :value>{{ text }}</option>
    </select>
  </FieldFrame>
</template>

<style scoped>
select {
  height: 28px;
  padding: 0 6px;
  border: 1px solid var(--edge);
  border-radius: 5px;
  background: var(--raised);
  color: var(--ink);
  font: inherit;
}
select:disabled {
  opacity: 0.55;
}
</style>
