<script setup lang="ts">
import { computed } from 'vue'
import { LEVELS } from '../../src-main/api/constants.ts'
import LevelMark from '../components/LevelMark.vue'
import { counted, whole } from '../wording.ts'
import type { Row } from './asset-tree.ts'
import { link } from './route.ts'
import type { Item } from './tree-item.ts'

const { row } = defineProps<{ row: Row<Item>; isCurrent: boolean }>()

const levelText = computed(() => {
  const { level } = row.area ?? row.asset
  if (row.area) {
    if (level === null) return 'not all known to be normal'
    return level === 0 ? 'all normal' : `at worst ${LEVELS[level].name}`
  }
  const { updating, overrule } = row.asset.verdict
  if (level === null) return updating ? 'Updating…' : 'No level'
  return `${LEVELS[level].name}${updating ? ' updating…' : overrule ? ' overruled' : ''}`
})
const areaText = computed(
  () => row.area && `${row.area.name}, ${counted(row.area.count, 'asset')}, ${levelText.value}`,
)
const indent = computed(() => ({ paddingLeft: `${Math.min(row.depth, 5) * 9 - 3}px` }))
</script>

<template>
  <div
    role="treeitem"
    :aria-level="row.depth"
    :aria-posinset="row.place"
    :aria-setsize="row.siblings"
    :aria-expanded="row.area && row.isOpen"
    :aria-selected="isCurrent"
    :aria-label="areaText"
  >
    <p v-if="row.area" class="entry line area" :style="indent" :title="areaText">
      <svg class="chevron" :class="{ open: row.isOpen }" viewBox="0 0 10 10" aria-hidden="true">
        <path d="M3 1l4 4l-4 4" />
      </svg>
      <span class="clipped">{{ row.area.name }}</span>
      <span class="count pushed muted">{{ whole(row.area.count) }}</span>
      <LevelMark :level="row.area.level" :size="9" />
    </p>
    <a
      v-else
      class="entry"
      tabindex="-1"
      :style="indent"
      :href="link('status', row.asset.id)"
      :aria-current="isCurrent"
      :title="[row.asset.name, row.asset.tag, levelText].filter(Boolean).join('\n')"
    >
      <p class="line">
        <LevelMark :level="row.asset.level" :size="9" />
        <span class="clipped">{{ row.asset.name }}</span>
      </p>
      <p :class="row.asset.saysLevel ? 'note clipped muted' : 'unseen'">
        {{ levelText }}{{ row.asset.saysSimulated ? ' · simulated' : '' }}
        <span v-if="row.asset.alarms > 0" class="caution">{{
          counted(row.asset.alarms, 'alarm')
        }}</span>
      </p>
      <p v-for="spot in row.asset.spots" :key="spot" class="note clipped caution">{{ spot }}</p>
      <p v-if="row.asset.isRecording" class="note recording">Recording</p>
    </a>
  </div>
</template>

<style scoped>
.entry {
  position: relative;
  height: 100%;
  padding: 4px 2px 4px 0;
}
.entry.line,
.line {
  display: flex;
  align-items: center;
  line-height: 18px;
}
.area {
  font-weight: 600;
}
.chevron {
  flex: none;
  width: 9px;
  margin-right: 6px;
  fill: none;
  stroke: var(--muted);
  stroke-width: 1.6;
}
.chevron.open {
  rotate: 90deg;
}
.count {
  padding: 0 6px 0 4px;
  font-size: 11px;
  font-weight: 400;
}
.note {
  padding-left: 15px;
  font-size: 11.5px;
  line-height: 16px;
}
.recording {
  color: var(--accent);
}
</style>
