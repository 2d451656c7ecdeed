<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { areaPath, matchesSearch } from '../../src-main/api/constants.ts'
import PanelBox from '../components/PanelBox.vue'
import TextField from '../components/TextField.vue'
import { counted } from '../wording.ts'
import RowList from './RowList.vue'
import type { Choice } from './types.ts'

interface Row {
  /** Null for one asset's row. */
  area: string | null
  depth: number
  assets: Choice[]
}

const { choices } = defineProps<{ choices: Choice[]; listed: Set<number> }>()
const emit = defineEmits<{ add: [assets: Choice[]] }>()
const [search, cursor] = [ref(''), ref(0)]

/** Each area before the areas and assets within it. Those with no area stand under a heading too. */
const rows = computed(() => {
  const verdict = { level: null, cause: null }
  const found = choices.filter((asset) => matchesSearch({ ...asset, verdict }, search.value))
  return rowsWithin(found, 0)
})

function rowsWithin(all: Choice[], depth: number): Row[] {
  const nameOf = ({ area }: Choice) => areaPath(area)[depth] ?? (depth === 0 ? 'No area' : null)
  return [...Map.groupBy(all, nameOf)].flatMap(([area, assets]): Row[] =>
    area === null
      ? assets.map((asset) => ({ area, depth, assets: [asset] }))
      : [{ area, depth, assets }, ...rowsWithin(assets, depth + 1)],
  )
}

const chosen = computed(() => rows.value.at(cursor.value))
watch(search, () => (cursor.value = 0))

const add = () => chosen.value && emit('add', chosen.value.assets)
</script>

<template>
  <PanelBox title="The plant">
    <template #header>
      <NButton class="pushed" size="small" :disabled="!chosen" @click="add">{{
        chosen?.area ? `Add ${counted(chosen.assets.length, 'machine')}` : 'Add the machine'
      }}</NButton>
    </template>
    <TextField
      v-model="search"
      label="Find a machine or an area"
      bare
      placeholder="Find a machine, a tag or an area"
      @keydown.enter.prevent="add"
    />
    <RowList v-model="cursor" label="Areas and machines" :rows @choose="add">
      <template #default="{ row: { area, depth, assets } }">
        <span :style="{ marginLeft: `${14 * depth - 8}px` }" />
        <strong v-if="area" class="clipped">{{ area }}</strong>
        <span v-else class="clipped">{{ assets[0].name }}</span>
        <span v-if="!area && assets[0].simulated" class="small muted">simulated</span>
        <span class="pushed small muted">{{
          assets.every(({ id }) => listed.has(id))
            ? '✓ On the route'
            : area
              ? counted(assets.length, 'machine')
              : counted(assets[0].sensors.length, 'point')
        }}</span>
      </template>
      <template #empty>
        <p class="muted none">
          {{ search ? 'Nothing matches.' : 'There are no assets yet. Import the register first.' }}
        </p>
      </template>
    </RowList>
    <p class="small muted">Enter adds an area or a machine, after the one chosen on the right.</p>
  </PanelBox>
</template>

<style scoped>
.none {
  padding: 10px;
}
</style>
