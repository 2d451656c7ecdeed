<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, watch } from 'vue'
import { api } from '../api/client.ts'
import { counted } from '../../src-main/api/constants.ts'
import { useLatest } from '../api/use-latest.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'

const { assetId, sensors } = defineProps<{ assetId: number; sensors?: string[]; busy: boolean }>()
const emit = defineEmits<{ share: [] }>()
const chosen = defineModel<number[]>({ required: true })

const likeness = useLatest(() => ({ assetId, sensors }), api.experiments.likeMachines)
const machines = computed(() => likeness.answer)
const twinIds = computed(() =>
  (machines.value ?? []).flatMap(({ id, isTwin, difference }) => (isTwin && !difference ? id : [])),
)

function setChosen(id: number, isChosen: boolean) {
  const others = chosen.value.filter((other) => other !== id)
  chosen.value = isChosen ? [...others, id] : others
}

function shareWithTwins() {
  chosen.value = twinIds.value
  emit('share')
}

// Ticking a sensor again can make a chosen machine unlike.
watch(machines, (all) => {
  const like = (all ?? []).filter(({ difference }) => !difference).map(({ id }) => id)
  chosen.value = chosen.value.filter((id) => like.includes(id))
})
</script>

<template>
  <NButton v-if="twinIds.length > 0 && chosen.length === 0" :disabled="busy" @click="shareWithTwins"
    >Train with its {{ counted(twinIds.length, 'twin') }}</NButton
  >
  <details v-if="machines?.length || likeness.failure">
    <summary>
      Share with like machines <span v-if="chosen.length" class="muted">({{ chosen.length }})</span>
    </summary>
    <div class="stack">
      <p class="small muted">
        Tick machines of the same make and duty, measured at the same points. They need no labels of
        their own, so long as two machines in all have them.
      </p>
      <AwaitedAnswer :of="likeness"
        ><ul>
          <li v-for="{ id, name, isTwin, difference } in machines" :key="id">
            <NCheckbox
              :checked="chosen.includes(id)"
              :disabled="difference !== null"
              @update:checked="setChosen(id, $event)"
              >{{ name }} <span v-if="isTwin" class="small muted">(twin)</span></NCheckbox
            >
            <p v-if="difference" class="small muted">{{ difference }}</p>
          </li>
        </ul></AwaitedAnswer
      >
    </div>
  </details>
</template>

<style scoped>
ul {
  display: grid;
  gap: 2px;
  max-height: 200px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
li p {
  padding-left: 24px;
}
</style>
