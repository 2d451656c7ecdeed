<script setup lang="ts" generic="Channel extends Input">
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import type { Input } from '../../../src-main/api/constants.ts'
import TextField from '../../components/TextField.vue'
import QuantityField from './QuantityField.vue'

/** A row for each of a device's inputs. The slot holds the fields that scale a used one. */
const { count, make } = defineProps<{ count: number; make: (input: number) => Channel }>()
const channels = defineModel<Channel[]>({ required: true })
defineEmits<{ unitChanged: [channel: Channel, before: Input['unit']] }>()
const rows = computed(() =>
  Array.from({ length: count }, (_, at) => channels.value.find(({ input }) => input === at)),
)

function use(input: number, used: boolean) {
  const others = channels.value.filter((one) => one.input !== input)
  channels.value = used ? [...others, make(input)].sort((a, b) => a.input - b.input) : others
}
</script>

<template>
  <div class="row">
    <NCheckbox
      v-for="(channel, at) in rows"
      :key="at"
      :checked="!!channel"
      @update:checked="use(at, $event)"
      >Input {{ at }}</NCheckbox
    >
  </div>
  <div v-for="channel in channels" :key="channel.input" class="input">
    <TextField v-model="channel.sensor" :label="`Sensor on input ${channel.input}`" />
    <QuantityField
      :model-value="channel"
      label="It measures"
      @changed="$emit('unitChanged', channel, $event!)"
    />
    <slot :channel />
  </div>
</template>

<style scoped>
.input {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 10px;
}
</style>
