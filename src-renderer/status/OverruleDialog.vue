<script setup lang="ts">
import { ref } from 'vue'
import { LEVELS, type Level } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import LevelName from '../components/LevelName.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'

const { asset } = defineProps<{ asset: Asset }>()
const plant = usePlant()
const { overrule, level: shown } = asset.verdict
const seenLevel = overrule ? overrule.measured : shown
const level = ref<Level | null>(overrule ? shown : null)
const note = ref(overrule?.note ?? '')

const save = () =>
  plant.change(asset.id, () =>
    api.plant.overrule({ assetId: asset.id, level: level.value!, note: note.value, seenLevel }),
  )
</script>

<template>
  <FormDialog
    title="Overrule the verdict"
    confirm="Overrule"
    :submit="save"
    :disabled="level === null || !note.trim()"
  >
    <p>
      The measurements give: <strong><LevelName :level="seenLevel" /></strong>
    </p>
    <ChoiceField
      v-model="level"
      label="Your level"
      :choices="LEVELS.map(({ level, name }) => [level, name])"
    />
    <TextField
      v-model="note"
      label="Why"
      placeholder="Such as: inspected, and the guard was rattling"
    />
    <p class="muted">
      It shows as an overrule, with your note, on every screen and report. It ends at a repair, and
      is set aside as soon as it would hide a worsening.
    </p>
  </FormDialog>
</template>
