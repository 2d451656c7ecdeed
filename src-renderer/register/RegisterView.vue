<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { holdsWords, nameplateText, revisionText } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import SettingsDialog from '../asset/SettingsDialog.vue'
import EmptyNote from '../components/EmptyNote.vue'
import TextField from '../components/TextField.vue'
import WaitingNote from '../components/WaitingNote.vue'
import PathPicker from '../sources/PathPicker.vue'
import { usePathChoice } from '../sources/use-path-choice.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { counted, whole } from '../wording.ts'
import CopyDialog from './CopyDialog.vue'
import EditDialog from './EditDialog.vue'
import ExportButton from './ExportButton.vue'
import ImportDialog from './ImportDialog.vue'
import RegisterTable from './RegisterTable.vue'
import TemplateButton from './TemplateButton.vue'
import type { RegisterRow, Revision } from './types.ts'

const [plant, jobs] = [usePlant(), useJobs()]
const { picker, choose } = usePathChoice()
const register = useLatest(
  () => true,
  () => api.register.list(),
  () => plant.assets?.length,
)
const all = computed(() => register.answer ?? [])
const search = ref('')
const selected = shallowRef(new Set<number>())
const dialog = ref<'edit' | 'copy' | null>(null)
const importing = ref<string>()
const editing = shallowRef<Asset>()
const outcome = ref('')

function wordsOf(row: RegisterRow): string {
  const { name, tag, area, criticality, rpm, machineClass, twins, bearings, nameplate } = row
  return [
    name,
    tag,
    area,
    criticality,
    rpm,
    machineClass,
    twins,
    ...bearings,
    nameplateText(nameplate),
  ].join(' ')
}

const shown = computed(() =>
  search.value ? all.value.filter((row) => holdsWords(wordsOf(row), search.value)) : all.value,
)
const chosen = computed(() => all.value.filter(({ id }) => selected.value.has(id)))
const hidden = computed(
  () => chosen.value.length - shown.value.filter(({ id }) => selected.value.has(id)).length,
)

async function pick() {
  importing.value = (await choose('table'))[0]
}

async function edit(assetId: number) {
  editing.value = await jobs.run(() => api.assets.get({ assetId }))
}

async function finish(revision: Revision) {
  dialog.value = null
  importing.value = undefined
  await register.ask()
  outcome.value = `Stored: ${revisionText(revision)}`
  await plant.refresh()
}
</script>

<template>
  <div class="page">
    <header class="row">
      <h1>Register</h1>
      <span class="muted"
        >{{ search ? `${whole(shown.length)} of ` : '' }}{{ counted(all.length, 'asset') }}</span
      >
      <TextField
        v-model="search"
        class="search pushed"
        label="Search the register"
        bare
        placeholder="Name, tag, area, bearing or make"
      />
      <ExportButton example />
      <ExportButton v-if="all.length > 0" />
      <TemplateButton @saved="register.ask" />
      <NButton size="small" type="primary" @click="pick">Import a register…</NButton>
    </header>
    <WaitingNote v-if="!register.answer" :of="register" />
    <EmptyNote v-else-if="all.length === 0">
      <h2>The register lists the plant’s machines</h2>
      <p>
        Import a table in CSV or xlsx with a row for each, such as an export from your maintenance
        system. Only a column “asset” is needed, and you see what will change before anything is
        stored.
      </p>
      <p>Or save the example and fill it in, or make one new asset from a template.</p>
    </EmptyNote>
    <template v-else>
      <div class="row">
        <span :class="{ muted: chosen.length === 0 }"
          >{{
            chosen.length > 0
              ? `${whole(chosen.length)} selected`
              : 'Tick assets to change them together'
          }}{{ hidden > 0 ? `, ${whole(hidden)} of them hidden by the search` : '' }}</span
        >
        <NButton size="tiny" :disabled="chosen.length === 0" @click="dialog = 'edit'"
          >Edit…</NButton
        >
        <NButton
          size="tiny"
          :disabled="chosen.length < 2"
          title="Tick the asset to copy, and its twins"
          @click="dialog = 'copy'"
          >Copy a set-up…</NButton
        >
        <NButton v-if="chosen.length > 0" size="tiny" @click="selected = new Set()"
          >Select none</NButton
        >
        <p class="pushed" role="status">{{ outcome }}</p>
      </div>
      <RegisterTable
        v-if="shown.length > 0"
        v-model:selected="selected"
        :rows="shown"
        @edit="edit"
      />
      <EmptyNote v-else>
        No asset matches.
        <NButton size="small" @click="search = ''">Show them all</NButton>
      </EmptyNote>
    </template>
    <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
    <ImportDialog
      v-if="importing"
      :path="importing"
      @stored="finish"
      @close="importing = undefined"
    />
    <EditDialog
      v-if="dialog === 'edit'"
      :asset-ids="chosen.map(({ id }) => id)"
      @stored="finish"
      @close="dialog = null"
    />
    <CopyDialog v-if="dialog === 'copy'" :assets="chosen" @stored="finish" @close="dialog = null" />
    <SettingsDialog
      v-if="editing"
      :asset="editing"
      @saved="register.ask"
      @close="editing = undefined"
    />
  </div>
</template>

<style scoped>
.search {
  flex: 1;
  min-width: 140px;
  max-width: 280px;
}
</style>
