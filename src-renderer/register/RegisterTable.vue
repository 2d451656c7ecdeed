<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { CRITICALITIES, nameplateText } from '../../src-main/api/constants.ts'
import PagedTable from '../components/PagedTable.vue'
import { link } from '../shell/route.ts'
import { capitalised } from '../wording.ts'
import type { RegisterRow } from './types.ts'

const { rows } = defineProps<{ rows: RegisterRow[] }>()
const selected = defineModel<Set<number>>('selected', { required: true })
defineEmits<{ edit: [assetId: number] }>()

/** What each column is sorted by. */
const COLUMNS: Record<string, (row: RegisterRow) => string | number | null> = {
  Asset: ({ name }) => name,
  Tag: ({ tag }) => tag,
  Area: ({ area }) => area,
  Criticality: ({ criticality }) => criticality && CRITICALITIES.indexOf(criticality),
  Speed: ({ rpm }) => rpm,
  Class: ({ machineClass }) => machineClass,
  Bearings: ({ bearings }) => bearings[0] ?? null,
  Points: ({ points }) => points,
  Twins: ({ twins }) => twins,
  Nameplate: ({ nameplate }) => nameplateText(nameplate) || null,
}

const { compare } = new Intl.Collator('en', { numeric: true })
const order = ref({ by: 'Asset', sign: 1 })

/** What is not stated comes last. */
const sorted = computed(() => {
  const { by, sign } = order.value
  return rows
    .map((row) => ({ row, key: COLUMNS[by](row) }))
    .sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null)
      return sign * (typeof a === 'number' ? a - Number(b) : compare(a, String(b)))
    })
    .map(({ row }) => row)
})

const sortBy = (by: string) =>
  (order.value = { by, sign: by === order.value.by ? -order.value.sign : 1 })

const ticked = computed(() => rows.filter(({ id }) => selected.value.has(id)).length)

function tick(some: RegisterRow[], isOn: boolean) {
  const ids = new Set(selected.value)
  for (const { id } of some) ids[isOn ? 'add' : 'delete'](id)
  selected.value = ids
}

const bearingsOf = ({ bearings, hasUnknownBearing }: RegisterRow) =>
  `${bearings.join(', ')}${hasUnknownBearing ? ': fault frequencies not known' : ''}`
</script>

<template>
  <div class="register stack">
    <PagedTable :rows="sorted" :page-size="50">
      <template #head>
        <th class="tick">
          <input
            type="checkbox"
            aria-label="Select all that are listed"
            :checked="ticked === rows.length"
            :indeterminate="ticked > 0 && ticked < rows.length"
            @change="tick(rows, ticked < rows.length)"
          />
        </th>
        <th
          v-for="(_, name) in COLUMNS"
          :key="name"
          :class="name.toLowerCase()"
          :aria-sort="order.by === name ? (order.sign > 0 ? 'ascending' : 'descending') : undefined"
        >
          <button @click="sortBy(name)">
            {{ name
            }}<span v-if="order.by === name" aria-hidden="true">{{
              order.sign > 0 ? ' ▴' : ' ▾'
            }}</span>
          </button>
        </th>
        <th class="edit"><span class="unseen">Set-up</span></th>
      </template>
      <template #default="{ row }">
        <tr :class="{ selected: selected.has(row.id) }">
          <td>
            <input
              type="checkbox"
              :aria-label="`Select ${row.name}`"
              :checked="selected.has(row.id)"
              @change="tick([row], !selected.has(row.id))"
            />
          </td>
          <th class="wrapped">
            <a :href="link('status', row.id)">{{ row.name }}</a>
            <span v-if="row.simulated" class="simulated small">Simulated</span>
          </th>
          <td class="clipped" :title="row.tag ?? undefined">{{ row.tag }}</td>
          <td class="wrapped">{{ row.area }}</td>
          <td>{{ capitalised(row.criticality ?? '') }}</td>
          <td class="number">{{ row.rpm && `${row.rpm} rpm` }}</td>
          <td class="clipped">{{ row.machineClass }}</td>
          <td class="clipped" :title="bearingsOf(row)">
            <span v-if="row.hasUnknownBearing" class="muted">* </span>{{ row.bearings.join(', ') }}
          </td>
          <td class="number">{{ row.points || '' }}</td>
          <td class="wrapped">{{ row.twins }}</td>
          <td class="clipped" :title="nameplateText(row.nameplate)">
            {{ nameplateText(row.nameplate) }}
          </td>
          <td>
            <NButton
              size="tiny"
              :aria-label="`Set-up of ${row.name}`"
              @click="$emit('edit', row.id)"
              >Set-up…</NButton
            >
          </td>
        </tr>
      </template>
    </PagedTable>
    <p v-if="rows.some(({ hasUnknownBearing }) => hasUnknownBearing)" class="small muted">
      * Its fault frequencies are not known. Give its geometry or orders in the set-up.
    </p>
  </div>
</template>

<style scoped>
.register {
  padding: 4px 6px 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
.register :deep(table) {
  table-layout: fixed;
}
thead button {
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  white-space: nowrap;
  cursor: pointer;
}
tr > * {
  padding-block: 4px;
}
a {
  color: inherit;
  text-decoration: none;
}
a:hover {
  text-decoration: underline;
}
input {
  margin: 0;
  vertical-align: middle;
  accent-color: var(--accent);
}
.selected {
  background: color-mix(in srgb, var(--accent) 14%, transparent);
}
.simulated {
  display: block;
  color: var(--second);
}
/* These names differ at the end. */
.wrapped {
  overflow-wrap: anywhere;
  white-space: normal;
}
.tick {
  width: 28px;
}
.area {
  width: 11%;
}
.asset {
  width: 15%;
}
.tag {
  width: 8%;
}
.criticality,
.edit {
  width: 76px;
}
.speed {
  width: 84px;
  text-align: right;
}
.class {
  width: 116px;
}
.points {
  width: 56px;
  text-align: right;
}
</style>
