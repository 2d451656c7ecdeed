<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, onMounted, reactive, useId, useTemplateRef, watch } from 'vue'
import TextField from '../components/TextField.vue'

interface Role {
  name: string
  ambient: boolean
  likeGroup: string | null
}

/** With `edited` it changes that region's role. Otherwise it names a box, or redraws a region as that box. */
const { regions, edited } = defineProps<{ regions: Role[]; edited?: string }>()
const emit = defineEmits<{ save: [region: Role]; cancel: [] }>()
const typed = reactive({ name: edited ?? '', ambient: false, group: '' })
const form = useTemplateRef('form')
const lists = { names: useId(), groups: useId() }

const groups = computed(() => new Set(regions.flatMap(({ likeGroup }) => likeGroup ?? [])))
const known = computed(() =>
  regions.find(({ name }) => name.toLowerCase() === typed.name.trim().toLowerCase()),
)
const confirm = computed(() =>
  edited ? 'Save' : known.value ? 'Redraw this region' : 'Follow this region',
)

watch(
  known,
  (region) =>
    region && Object.assign(typed, { ambient: region.ambient, group: region.likeGroup ?? '' }),
  { immediate: true },
)

function save() {
  const { name, ambient, group } = typed
  emit('save', { name, ambient, likeGroup: (!ambient && group.trim()) || null })
}

onMounted(() => form.value!.querySelector<HTMLElement>('input:not([readonly])')!.focus())
</script>

<template>
  <form ref="form" class="stack" @submit.prevent="save" @keydown.esc="emit('cancel')">
    <TextField
      v-model="typed.name"
      label="Name of the region"
      placeholder="Such as drive-end bearing"
      :list="lists.names"
      :fixed="Boolean(edited)"
    />
    <TextField
      v-model="typed.group"
      label="Group of like parts, if any"
      placeholder="Such as fuses"
      :list="lists.groups"
      :disabled="typed.ambient"
    />
    <datalist :id="lists.names">
      <option v-for="{ name } in regions" :key="name" :value="name" />
    </datalist>
    <datalist :id="lists.groups">
      <option v-for="group in groups" :key="group" :value="group" />
    </datalist>
    <NCheckbox v-model:checked="typed.ambient">It stands at room temperature</NCheckbox>
    <p v-if="known && !edited" class="small muted">
      The region takes this box from this picture on. Earlier pictures keep the box that they had.
    </p>
    <div class="row">
      <NButton size="small" type="primary" attr-type="submit" :disabled="!typed.name.trim()">{{
        confirm
      }}</NButton>
      <NButton size="small" @click="emit('cancel')">Cancel</NButton>
    </div>
  </form>
</template>
