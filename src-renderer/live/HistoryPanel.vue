<script setup lang="ts">
import { computed } from 'vue'
import { ALARM_KINDS, RECORDING_GAP_CAUSES } from '../../src-main/api/constants.ts'
import type { Alarm, Gap } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import PagedTable from '../components/PagedTable.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { duration } from '../wording.ts'
import { useLive } from './use-live.ts'
import { exactMoment } from './wording.ts'

const MOST = 200

const live = useLive()
const history = useLatest(
  () => ({ assetId: live.assetId, most: MOST }),
  api.alarms.history,
  () => JSON.stringify([live.status!.lastGap, live.status!.alarms, live.connection?.openGaps]),
)

const gapRow = ({ since, until, source, cause, reason }: Gap) => ({
  ...{ since, until },
  what: `Gap: ${RECORDING_GAP_CAUSES[cause].title}`,
  text: `${source}: ${reason}`,
})

const alarmRow = ({ raisedAt, endedAt, kind, message, acknowledged: seen }: Alarm) => ({
  ...{ since: raisedAt, until: endedAt },
  what: `Alarm: ${ALARM_KINDS[kind]}`,
  text: seen ? `${message} ${seen.by}, ${exactMoment(seen.at)}: ${seen.why}` : message,
})

const rows = computed(() => {
  const { gaps = [], alarms = [] } = history.answer ?? {}
  return [...gaps.map(gapRow), ...alarms.map(alarmRow)].sort((a, b) => b.since - a.since)
})
</script>

<template>
  <PanelBox title="Gaps and past alarms">
    <WaitingNote v-if="!history.answer" :of="history" />
    <p v-else-if="rows.length === 0" class="muted">None so far.</p>
    <PagedTable v-else :rows :page-size="6">
      <template #head>
        <th>From</th>
        <th class="number">Lasted</th>
        <th>What</th>
        <th>Why</th>
      </template>
      <template #default="{ row }">
        <tr>
          <td class="moment">{{ exactMoment(row.since) }}</td>
          <td class="number">
            {{ row.until === null ? 'not ended' : duration((row.until - row.since) / 1000) }}
          </td>
          <td>{{ row.what }}</td>
          <td class="why">{{ row.text }}</td>
        </tr>
      </template>
    </PagedTable>
  </PanelBox>
</template>

<style scoped>
.moment {
  white-space: nowrap;
}
.why {
  overflow-wrap: anywhere;
}
</style>
