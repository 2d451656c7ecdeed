<script setup lang="ts">
import { withoutFlags } from '../api/client.ts'
import type { Rejection } from '../api/types.ts'
import PagedTable from '../components/PagedTable.vue'
import { fileName } from '../wording.ts'

const { skipped = false } = defineProps<{ rejected: Rejection[]; skipped?: boolean }>()
</script>

<template>
  <PagedTable v-if="rejected.length > 0" :rows="rejected">
    <template #head
      ><th>{{ skipped ? 'Skipped' : 'Rejected' }} file</th>
      <th>Cause</th></template
    >
    <template #default="{ row }">
      <tr>
        <td class="file" :class="{ caution: !skipped }" :title="row.file">
          {{ fileName(row.file) }}
        </td>
        <td>{{ withoutFlags(row.reason) }}</td>
      </tr>
    </template>
  </PagedTable>
</template>

<style scoped>
.file {
  width: 22%;
  overflow-wrap: anywhere;
}
</style>
