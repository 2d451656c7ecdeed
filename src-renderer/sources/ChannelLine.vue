<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { figure, UNITS, WAVEFORM_KINDS, type Unit } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import TextField from '../components/TextField.vue'
import { impliedKind, type ChannelRow } from './channel-rows.ts'
import ChannelSketch from './ChannelSketch.vue'

const row = defineModel<ChannelRow>({ required: true })

const UNIT_CHOICES = (Object.keys(UNITS) as Unit[]).map((unit) => [unit, unit] as const)
const KIND_CHOICES = WAVEFORM_KINDS.map((kind) => [kind, kind] as const)
</script>

<template>
  <tr>
    <td>
      <NCheckbox v-model:checked="row.used">
        <!-- A logger's long names break between their words. -->
        <template v-for="(part, at) in row.channel.name.split(/(?<=_)/)" :key="at"
          >{{ part }}<wbr
        /></template>
      </NCheckbox>
    </td>
    <td><ChannelSketch :class="row.used ? 'used' : 'muted'" :channel="row.channel" /></td>
    <td class="small muted">
      <template v-if="row.channel.samples > 0">
        {{ figure(row.channel.min) }} to {{ figure(row.channel.max) }}
        {{ row.unitFixed ? row.channel.statedUnit : row.unit === 'unknown' ? '' : row.unit }}
        {{ row.channel.scaling === 'rms' ? 'RMS' : row.channel.scaling }}
      </template>
      <template v-else>Empty</template>
    </td>
    <template v-if="row.used">
      <td v-if="row.namedBy" class="small muted">
        {{ row.namedBy === 'rows' ? 'As each row says' : 'As the manifest says' }}
      </td>
      <td v-else>
        <TextField v-model="row.name" :label="`Sensor name of ${row.channel.name}`" bare />
      </td>
      <td v-if="row.unitFixed">
        {{ row.unit }}
        <span class="small muted">{{
          row.channel.foreignUnit ? `(file says ${row.channel.statedUnit})` : '(as given)'
        }}</span>
      </td>
      <td v-else>
        <ChoiceField
          v-model="row.unit"
          :label="`Unit of ${row.channel.name}`"
          bare
          :choices="UNIT_CHOICES"
        />
      </td>
      <td v-if="impliedKind(row.unit)">{{ impliedKind(row.unit) }}</td>
      <td v-else>
        <ChoiceField
          v-model="row.kind"
          :label="`Kind of ${row.channel.name}`"
          bare
          :choices="KIND_CHOICES"
        />
      </td>
      <td><TextField v-model="row.source" :label="`How to find ${row.channel.name}`" bare /></td>
    </template>
    <td v-else colspan="4" class="small muted">Not read</td>
  </tr>
</template>

<style scoped>
td {
  padding-block: 4px;
  overflow-wrap: anywhere;
}
.used {
  color: var(--accent);
}
</style>
