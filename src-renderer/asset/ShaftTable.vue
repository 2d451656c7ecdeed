<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { figure, shaftRatiosOf } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { setUpFrom, type Draft, type ShaftDraft } from './set-up-draft.ts'

const draft = defineModel<Draft>({ required: true })

const DRIVE_CHOICES = [
  ['gear', 'Gears (teeth)'],
  ['belt', 'Belt (pulley sizes)'],
] as const

const ratios = computed(() => shaftRatiosOf(setUpFrom(draft.value).machine.shafts))

function speedOf({ name }: ShaftDraft): string {
  const [ratio, rpm] = [ratios.value.get(name)!, draft.value.rpm]
  if (!(ratio > 0 && Number.isFinite(ratio))) return '–'
  return rpm ? `${figure(ratio * rpm, 5)} rpm` : `${figure(ratio, 5)} ×`
}

const isUsed = ({ key }: ShaftDraft) =>
  draft.value.shafts.some(({ fromKey }) => fromKey === key) ||
  draft.value.placements.some(({ shaftKey }) => shaftKey === key)

function add() {
  const { shafts } = draft.value
  const fromKey = shafts.at(-1)!.key
  const name = `shaft ${fromKey + 2}`
  shafts.push({ key: fromKey + 1, name, fromKey, by: 'gear', driver: null, driven: null })
}
</script>

<template>
  <table>
    <thead>
      <tr>
        <th>Shaft</th>
        <th>Driven from</th>
        <th>Through</th>
        <th class="size">Driver</th>
        <th class="size">Driven</th>
        <th class="number">Speed</th>
        <th class="number"><NButton size="tiny" @click="add">Add a shaft</NButton></th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(shaft, at) in draft.shafts" :key="shaft.key">
        <td class="name">
          <TextField v-model="shaft.name" :label="`Name of shaft ${at + 1}`" bare />
        </td>
        <td v-if="at === 0" colspan="4" class="muted">The shaft whose speed is stated</td>
        <template v-else>
          <td>
            <ChoiceField
              v-model="shaft.fromKey"
              :label="`What drives shaft ${at + 1}`"
              bare
              :choices="draft.shafts.slice(0, at).map(({ key, name }) => [key, name])"
            />
          </td>
          <td>
            <ChoiceField
              v-model="shaft.by"
              :label="`Drive of shaft ${at + 1}`"
              bare
              :choices="DRIVE_CHOICES"
            />
          </td>
          <td><NumberField v-model="shaft.driver" :label="`Driver of shaft ${at + 1}`" bare /></td>
          <td>
            <NumberField v-model="shaft.driven" :label="`Driven wheel of shaft ${at + 1}`" bare />
          </td>
        </template>
        <td class="number">{{ speedOf(shaft) }}</td>
        <td class="number">
          <NButton
            v-if="at > 0"
            size="tiny"
            :disabled="isUsed(shaft)"
            :title="isUsed(shaft) ? 'It drives a shaft or carries a sensor' : undefined"
            @click="draft.shafts.splice(at, 1)"
            >Remove</NButton
          >
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.name {
  width: 170px;
}
.size {
  width: 90px;
}
</style>
