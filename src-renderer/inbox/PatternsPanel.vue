<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import PanelBox from '../components/PanelBox.vue'
import TextField from '../components/TextField.vue'
import { counted } from '../wording.ts'
import type { Inbox, InboxPreview } from './use-inbox.ts'

const { preview, answer } = defineProps<{ preview: InboxPreview; answer: Inbox['answer'] }>()
const own = ref('')
const isNeeded = computed(
  () =>
    preview.proposals.length > 0 ||
    preview.questions.some(({ kind }) => kind === 'no-asset' || kind === 'no-sensor'),
)

async function use(word: string) {
  if (await answer([{ rule: { kind: 'pattern', word } }])) own.value = ''
}
</script>

<template>
  <PanelBox v-if="isNeeded" title="Patterns in the paths">
    <template #header>
      <span class="muted">None is used until you confirm it. It is then remembered.</span>
    </template>
    <div v-for="(proposal, at) in preview.proposals" :key="proposal.pattern" class="proposal">
      <div class="stack about">
        <code>{{ proposal.pattern }}</code>
        <span class="muted">
          {{ counted(proposal.files, 'file') }} to {{ counted(proposal.assets, 'asset')
          }}<template v-if="proposal.doubtful > 0"
            >; {{ proposal.doubtful }} more in question</template
          >
        </span>
      </div>
      <ul class="small">
        <li v-for="{ file, asset, sensor, date, rpm } in proposal.examples" :key="file">
          <span class="muted">{{ file }} → </span>
          {{ [asset, sensor, date, rpm && `${rpm} rpm`].filter(Boolean).join(' · ') }}
        </li>
      </ul>
      <NButton
        size="small"
        :type="at === 0 ? 'primary' : 'default'"
        :aria-label="`Use this pattern: ${proposal.pattern}`"
        @click="use(proposal.pattern)"
        >Use this pattern</NButton
      >
    </div>
    <form class="own" @submit.prevent="use(own)">
      <TextField
        v-model="own"
        label="Your own pattern"
        placeholder="{area}/{asset}/{sensor}_*"
        hint="The end of a path, with {asset}, and any of {sensor}, {area}, {date} and {rpm}. A star stands for other text."
      />
      <NButton size="small" attr-type="submit" :disabled="!own.trim()">Use my pattern</NButton>
    </form>
  </PanelBox>
</template>

<style scoped>
.proposal {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 4fr) auto;
  align-items: center;
  gap: 14px;
  padding: 8px 12px;
  border-radius: 6px;
  background: var(--raised);
  overflow-wrap: anywhere;
}
.about {
  gap: 2px;
}
code {
  font-weight: 600;
}
.own {
  display: grid;
  grid-template-columns: minmax(0, 640px) auto;
  justify-content: start;
  gap: 8px;
}
.own button {
  margin-top: 21px;
}
</style>
