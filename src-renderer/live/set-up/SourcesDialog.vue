<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive } from 'vue'
import {
  bringsRecords,
  SOURCE_KINDS,
  UNDER_A_THOUSAND,
  type SourceKind,
} from '../../../src-main/api/constants.ts'
import type { Asset } from '../../api/types.ts'
import ChoiceField from '../../components/ChoiceField.vue'
import FormDialog from '../../components/FormDialog.vue'
import NumberField from '../../components/NumberField.vue'
import { useLive } from '../use-live.ts'
import { allStated, copyOf } from '../wording.ts'
import { kindsFor, missingIn, newDraft, typedLogins, settingsOf, type Draft } from './drafts.ts'
import DraftFields from './DraftFields.vue'

/** Short enough that an injected fault shows while someone watches. */
const SIMULATED_INTERVAL_SECONDS = 3

const { asset, added } = defineProps<{ asset: Asset; added: SourceKind | null }>()
const live = useLive()
const { recordSeconds, intervalSeconds } = live.setUp
const times = reactive({ recordSeconds, intervalSeconds })
const drafts = reactive<Draft[]>(copyOf(live.setUp.sources))
const missing = computed(() => drafts.map(missingIn).find(Boolean))
const streams = computed(() => !drafts.every(bringsRecords))

function add(kind: SourceKind | null) {
  if (kind) drafts.push(newDraft(kind))
  if (kind === 'rig') times.intervalSeconds = SIMULATED_INTERVAL_SECONDS
}
add(added)

async function submit() {
  const passwords = typedLogins(drafts.filter((draft) => 'url' in draft))
  if (!(await live.save({ sources: drafts.map(settingsOf), ...times }, passwords))) return false
  return live.connection !== null || drafts.length === 0 || live.connect(false)
}
</script>

<template>
  <FormDialog
    title="Sources"
    :confirm="drafts.length > 0 ? 'Save and connect' : 'Save'"
    style="width: 820px"
    :submit
    :disabled="!!missing || !allStated(times.recordSeconds, times.intervalSeconds)"
  >
    <section
      v-for="(draft, at) in drafts"
      :key="`${at} ${drafts.length}`"
      class="stack"
      :aria-label="SOURCE_KINDS[draft.kind].title"
    >
      <div class="row">
        <h2>{{ SOURCE_KINDS[draft.kind].title }}</h2>
        <NButton class="pushed" size="tiny" @click="drafts.splice(at, 1)">Remove</NButton>
      </div>
      <DraftFields v-model="drafts[at]" :asset />
    </section>
    <div class="fields">
      <ChoiceField
        :key="drafts.length"
        :model-value="null"
        label="Add a source, to be recorded together"
        :choices="kindsFor(asset).map((kind) => [kind, SOURCE_KINDS[kind].title] as const)"
        @update:model-value="add"
      />
      <template v-if="streams">
        <NumberField
          v-model="times.recordSeconds"
          label="Length of a measurement"
          :most="UNDER_A_THOUSAND"
          unit="s"
        />
        <NumberField v-model="times.intervalSeconds" label="One every" unit="s" />
      </template>
    </div>
    <p v-if="missing" class="muted" role="status">{{ missing }}</p>
  </FormDialog>
</template>

<style scoped>
section {
  padding: 10px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
}
</style>
