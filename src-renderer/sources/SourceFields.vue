<script setup lang="ts">
import { NAlert, NButton, NSpin } from 'naive-ui'
import { computed } from 'vue'
import { figure, shortDay, WINDOWS } from '../../src-main/api/constants.ts'
import { withoutFlags } from '../api/client.ts'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { counted, fileName } from '../wording.ts'
import { needsRate } from './channel-rows.ts'
import ChannelLine from './ChannelLine.vue'
import DateOrderField from './DateOrderField.vue'
import PictureFields from './PictureFields.vue'
import SourceChoice from './SourceChoice.vue'
import SpectrumFields from './SpectrumFields.vue'
import type { SourceForm } from './use-source-form.ts'

const form = defineModel<SourceForm>({ required: true })

const first = computed(
  () => (form.value.rows.find(({ used }) => used) ?? form.value.rows[0]).channel,
)
const found = computed(() => {
  const { fileCount, assets, skipped } = form.value.preview!
  const whose = assets.length > 1 ? ` for ${counted(assets.length, 'asset')}` : ''
  return `${counted(fileCount, 'file')} found${whose}${skipped > 0 ? `, besides ${counted(skipped, 'file')} of notes or boxes` : ''}.`
})
const table = computed(() => form.value.preview!.files[0] ?? {})
/** What a log or a spectrum holds besides its columns. */
const extent = computed(() => {
  const { log, spectrum, file } = table.value
  if (spectrum) {
    const { lines, firstHz, lastHz, window } = spectrum
    return `${fileName(file)} is a spectrum of ${counted(lines, 'line')} from ${figure(firstHz)} to ${figure(lastHz)} Hz${window ? `, with a ${WINDOWS[window].title} window` : ''}.`
  }
  if (!log) return null
  const { rows, firstTime, lastTime, sensors, units } = log
  const span = firstTime === null ? '' : ` from ${shortDay(firstTime)} to ${shortDay(lastTime!)}`
  const whose = sensors.length > 0 ? `, with ${counted(sensors.length, 'sensor name')}` : ''
  const given = units.length > 0 ? ` Its units are ${units.filter(Boolean).join(', ')}.` : ''
  return `${fileName(file)} is a log of overall values: ${counted(rows, 'row')}${span}${whose}.${given}`
})
const isLong = computed(() => form.value.preview!.files.some((file) => file.isLong))
const asksOrder = computed(() => {
  const { dateOrder, preview, failure } = form.value
  return (
    dateOrder || preview?.files[0]?.hasYearLast || failure?.remedy?.includes('day or the month')
  )
})
const unreadable = computed(() => form.value.preview!.files.flatMap((file) => file.unreadable))
const statedRates = computed(() => [
  ...new Set(form.value.rows.flatMap(({ channel }) => channel.rate ?? [])),
])
/** A rate that is wrong by a factor shows as a length that the user knows to be wrong. */
const length = computed(() => {
  if (isLong.value) return 'Only the start of this long recording is shown.'
  const rateHz = first.value.rate ?? form.value.rateHz
  const samples = counted(first.value.samples, 'sample')
  return rateHz
    ? `${samples} last ${figure(first.value.samples / rateHz)} s.`
    : `${samples}; the file states no rate.`
})
</script>

<template>
  <SourceChoice v-model="form.chosen" />
  <template v-if="form.failure">
    <NAlert type="warning" :title="form.failure.reason">{{ form.failure.remedy }}</NAlert>
    <DateOrderField v-if="asksOrder" v-model="form.dateOrder" />
  </template>
  <p v-else-if="form.chosen && !form.preview" class="row muted">
    <NSpin :size="14" /> Reading the first file…
  </p>
  <template v-else-if="form.preview">
    <p v-if="form.preview.manifest" class="row">
      {{ fileName(form.preview.manifest) }} is among these files, and may give their times and
      labels.
      <NButton size="tiny" @click="form.useManifest(form.preview.manifest)"
        >Use the manifest</NButton
      >
    </p>
    <p class="muted">
      {{ found }}
      <template v-if="extent">{{ extent }}</template>
      <template v-else-if="form.rows.length > 0">
        These are the channels of
        {{
          form.preview.files.map(({ file, format }) => `${fileName(file)} (${format})`).join(', ')
        }}.
      </template>
      <strong v-if="form.rows.some(({ channel }) => channel.confirmed)"
        >Filled in as at this asset’s last import: check that it still holds.</strong
      >
    </p>
    <table v-if="form.rows.length > 0">
      <thead>
        <tr>
          <th style="width: 16%">Channel</th>
          <th>{{ table.log ? 'Values' : table.spectrum ? 'Spectrum' : 'Signal' }}</th>
          <th style="width: 15%">Range</th>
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
    <p v-if="form.rows.length > 0" class="find small muted">
      <template v-if="table.log"
        >Columns may share a sensor name, such as one in g and one in mm/s.</template
      >
      A channel is found by its column’s number or its name, in which * stands for a part that
      changes from file to file.
    </p>
    <p v-for="{ name, reason } in unreadable" :key="name" class="small caution">
      “{{ name }}” cannot be read: {{ withoutFlags(reason) }}
    </p>
    <p v-if="form.timeDoubt && !form.dateOrder" class="caution">{{ form.timeDoubt }}</p>
    <PictureFields
      v-if="form.preview.picture"
      v-model="form.pictures"
      :optional="form.rows.length > 0 && !form.chosen?.manifest"
    />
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
        v-else-if="form.rows.length > 0 && !extent"
        :model-value="statedRates.join(', ')"
        class="rate"
        label="Sample rate, as stated for this file"
        unit="Hz"
        :hint="length"
        fixed
      />
      <SpectrumFields v-if="table.spectrum" v-model="form" />
      <DateOrderField v-if="asksOrder" v-model="form.dateOrder" />
      <slot />
    </div>
  </template>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.rate {
  width: 230px;
}
.find {
  text-align: right;
}
</style>
