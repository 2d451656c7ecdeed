<script setup lang="ts">
import { computed, reactive, ref, shallowRef } from 'vue'
import { UNDER_A_THOUSAND, WALK_SOURCES, type WalkSource } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import TextArea from '../components/TextArea.vue'
import { missingIn, newDraft, type DraftOf } from '../live/set-up/drafts.ts'
import SoundFields from '../live/set-up/SoundFields.vue'
import UsbFields from '../live/set-up/UsbFields.vue'
import { useNotices } from '../stores/notices.ts'
import { shortMoment } from '../wording.ts'
import { openPage } from './pages.ts'
import { vFocus } from './walk/focus.ts'

type Kind = WalkSource['kind']
type Scope = 'resume' | 'all' | 'due'

/** Of a route, or of one asset's round. */
const walked = defineProps<{ routeId?: number; assetId?: number }>()
const emit = defineEmits<{ close: [] }>()
const notices = useNotices()
const offer = shallowRef<Result<typeof api.routes.walkOffer> | null>(null)
const kind = ref<Kind | null>(null)
const scope = ref<Scope>('all')
const seconds = ref<number | null>(null)
const sensors = ref('')
const devices = reactive({
  mcc: newDraft('mcc') as DraftOf<'mcc'>,
  sound: newDraft('sound') as DraftOf<'sound'>,
})

async function load() {
  const found = await notices.attempt(() => api.routes.walkOffer({ ...walked }))
  if (!found) return emit('close')
  const { source } = found
  if (source && 'channels' in source) Object.assign(devices[source.kind], source)
  kind.value = source?.kind ?? null
  scope.value = found.unfinished ? 'resume' : 'all'
  seconds.value = found.recordSeconds
  sensors.value = found.sensors.join('\n')
  offer.value = found
}
void load()

const kinds = computed(() => {
  const all: Kind[] = offer.value!.simulated ? ['simulated'] : ['sound', 'mcc', 'typed']
  return all.map((one) => [one, WALK_SOURCES[one]] as const)
})
const scopes = computed(() => {
  const { unfinished } = offer.value!
  const all: [Scope, string | null | false][] = [
    ['resume', unfinished && `The rest of the walk of ${shortMoment(unfinished.startedAt)}`],
    ['all', 'Every point'],
    ['due', !walked.assetId && 'Only what is due or missed'],
  ]
  return all.flatMap(([value, text]) => (text ? [[value, text] as const] : []))
})
const device = computed(() =>
  kind.value === 'mcc' || kind.value === 'sound' ? devices[kind.value] : null,
)
const missing = computed(() => {
  if (!device.value) return kind.value ? null : 'Choose the source.'
  if (!seconds.value) return 'State the length of a reading.'
  return missingIn(device.value)
})

async function start() {
  const { assetId } = walked
  const started = await notices.attempt(async () => {
    // Its Live view holds the very device.
    if (assetId) await api.monitoring.disconnect({ assetId })
    return api.routes.startWalk({
      ...walked,
      source: device.value ? JSON.parse(JSON.stringify(device.value)) : { kind: kind.value },
      recordSeconds: seconds.value || undefined,
      sensors: assetId ? sensors.value.split('\n').filter((line) => line.trim()) : undefined,
      dueOnly: scope.value === 'due',
      afresh: scope.value !== 'resume',
    })
  })
  if (started) openPage('walk', started.walkId)
  return Boolean(started)
}
</script>

<template>
  <FormDialog
    v-if="offer"
    :title="assetId ? 'Take a round' : 'Walk the route'"
    :confirm="scope === 'resume' ? 'Resume' : 'Start'"
    style="width: 760px"
    :submit="start"
    :disabled="!!missing"
    @close="emit('close')"
  >
    <div v-focus="missing ? 'select' : '[type=submit]'" class="halves">
      <ChoiceField v-model="kind" label="Source" :choices="kinds" />
      <ChoiceField v-model="scope" label="Points" :choices="scopes" />
    </div>
    <SoundFields v-if="kind === 'sound'" :model-value="devices.sound" />
    <UsbFields v-else-if="kind === 'mcc'" :model-value="devices.mcc" />
    <p v-else-if="kind === 'simulated'" class="muted">
      Each reading is made up from the point’s own history. Now and then the sensor is badly seated,
      and asks to be taken again.
    </p>
    <div v-if="device" class="halves">
      <NumberField
        v-model="seconds"
        label="Length of a reading"
        :most="UNDER_A_THOUSAND"
        unit="s"
      />
      <p v-if="device.channels.length > 1" class="muted">
        The portable sensor is the first, “{{ device.channels[0].sensor }}”.
      </p>
    </div>
    <TextArea
      v-if="assetId && scope !== 'resume'"
      v-model="sensors"
      label="The points in order, one on each line"
      :most="8000"
      :rows="6"
    />
    <p v-if="missing" class="muted" role="status">{{ missing }}</p>
  </FormDialog>
</template>
