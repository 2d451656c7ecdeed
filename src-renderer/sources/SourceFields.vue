<script setup lang="ts">
import { NAlert, NSpin } from 'naive-ui'
import { computed } from 'vue'
import { figure } from '../../src-main/api/constants.ts'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { counted, fileName } from '../wording.ts'
import { needsRate } from './channel-rows.ts'
import ChannelLine from './ChannelLine.vue'
import SourceChoice from './SourceChoice.vue'
import type { SourceForm } from './use-source-form.ts'

const form = defineModel<SourceForm>({ required: true })

const first = computed(
  () => (form.value.rows.find(({ used }) => used) ?? form.value.rows[0]).channel,
)
const statedRates = computed(() => [
  ...new Set(form.value.rows.flatMap(({ channel }) => channel.rate ?? [])),
])
/** A rate that is wrong by a factor shows as a length that the user knows to be wrong. */
const length = computed(() => {
  const rateHz = first.value.rate ?? form.value.rateHz
  const samples = counted(first.value.samples, 'sample')
  return rateHz
    ? `${samples} last ${figure(first.value.samples / rateHz)} s.`
    : `${samples}; the file states no rate.`
})
</script>

<template>
  <SourceChoice v-model="form.chosen" />
  <NAlert v-if="form.failure" type="warning" :title="form.failure.reason">{{
    form.failure.remedy
  }}</NAlert>
  <p v-else-if="form.chosen && !form.preview" class="row muted">
    <NSpin :size="14" /> Reading the first file…
  </p>
  <template v-else-if="form.preview">
    <p class="muted">
      {{ counted(form.preview.measurements, 'measurement') }} found. These are the channels of
      {{
        form.preview.files.map(({ file, format }) => `${fileName(file)} (${format})`).join(', ')
      }}.
      <strong v-if="form.rows.some(({ channel }) => channel.confirmed)"
        >Filled in as at this asset’s last import: check that it still holds.</strong
      >
    </p>
    <table>
      <thead>
        <tr>
          <th style="width: 15%">Channel</th>
          <th>Signal</th>
          <th style="width: 13%">Range</th>
          <th style="width: 15%">Sensor name</th>
          <th style="width: 13%">Unit</th>
          <th style="width: 12%">Kind</th>
          <th style="width: 14%">Find in each file by</th>
        </tr>
      </thead>
      <tbody>
        <ChannelLine v-for="(_, at) in form.rows" :key="at" v-model="form.rows[at]" />
      </tbody>
    </table>
    <div class="fields">
      <NumberField
        v-if="needsRate(form.rows)"
        v-model="form.rateHz"
        class="rate"
        label="Sample rate"
        unit="Hz"
        :hint="length"
      />
      <TextField
        v-else
        :model-value="statedRates.join(', ')"
        class="rate"
        label="Sample rate, as stated for this file"
        unit="Hz"
        :hint="length"
        fixed
      />
      <slot />
      <p class="find pushed small muted">
        A channel is found by its column’s number or its name, in which * stands for a part that
        changes from file to file.
      </p>
    </div>
  </template>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.rate {
  width: 250px;
}
.find {
  width: 260px;
  text-align: right;
}
</style>
