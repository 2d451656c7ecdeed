<script setup lang="ts">
import type { Rejection } from '../api/types.ts'
import PagedTable from '../components/PagedTable.vue'
import { fileName } from '../wording.ts'

defineProps<{ rejected: Rejection[] }>()
</script>

<template>
  <PagedTable v-if="rejected.length > 0" :rows="rejected">
    <template #head
      ><th>Rejected file</th>
      <th>Cause</th></template
    >
    <template #default="{ row }">
      <tr>
        <td class="caution" :title="row.file">{{ fileName(row.file) }}</td>
        <td>{{ row.reason }}</td>
      </tr>
    </template>
  </PagedTable>
</template>

<style scoped>
.caution {
  width: 22%;
  overflow-wrap: anywhere;
}
</style>
