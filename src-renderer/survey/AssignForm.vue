<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, reactive, useId, useTemplateRef, watch } from 'vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'
import ScaleField from '../thermal/ScaleField.vue'
import type { ViewpointResult } from './types.ts'
import { useSorting, type Assignment } from './use-sorting.ts'

const { viewpoints } = defineProps<{ viewpoints: ViewpointResult[] }>()
const [sorting, plant] = [useSorting(), usePlant()]
const picture = computed(() => sorting.pictures[sorting.place])
const form = useTemplateRef('form')
const lists = { assets: useId(), viewpoints: useId() }
const typed = reactive<Assignment>({ asset: '', viewpoint: '', scale: null, load: null, kept: {} })

const isSame = (one: string | null, other: string) =>
  one?.toLowerCase() === other.trim().toLowerCase()
const assets = computed(() => plant.assets!.filter(({ simulated }) => !simulated))
const known = computed(
  () =>
    assets.value.find(({ name }) => isSame(name, typed.asset)) ??
    assets.value.find(({ tag }) => isSame(tag, typed.asset)),
)
const own = computed(() => viewpoints.filter(({ assetId }) => assetId === known.value?.id))
const held = computed(() => own.value.find(({ viewpoint }) => isSame(viewpoint, typed.viewpoint)))
const likeness = computed(
  () => `${picture.value.likeness?.asset}, ${picture.value.likeness?.viewpoint}`,
)
/** The words of its path that differ from the place that was typed. */
const offered = computed(() =>
  (['asset', 'viewpoint'] as const).flatMap((key) => {
    const word = picture.value.words[key]
    const isNews = word && !isSame(word, typed[key])
    return isNews && typed[key].trim() ? { key, word } : []
  }),
)
const isReady = computed(
  () => typed.asset.trim() && typed.viewpoint.trim() && !Number.isNaN(typed.load),
)

watch(
  () => picture.value.path,
  () => {
    const { asset, viewpoint, words, scale, load, kept } = picture.value
    Object.assign(typed, {
      asset: asset ?? '',
      viewpoint: viewpoint ?? (asset && words.viewpoint) ?? '',
      scale,
      load,
      kept: { ...kept },
    })
  },
  { immediate: true },
)
watch(
  [held, () => picture.value.path],
  () => (typed.scale = picture.value.scale ?? held.value?.scale ?? typed.scale),
  { immediate: true },
)

function assign() {
  if (!isReady.value) return
  const asset = known.value?.name ?? typed.asset.trim()
  sorting.assign(picture.value.path, {
    ...typed,
    kept: Object.fromEntries(offered.value.map(({ key }) => [key, typed.kept[key]])),
    asset,
    viewpoint: held.value?.viewpoint ?? typed.viewpoint.trim(),
  })
  form.value!.querySelector('input')!.focus()
}

function takeLikeness() {
  Object.assign(typed, picture.value.likeness, { scale: null })
  assign()
}
</script>

<template>
  <form ref="form" class="stack" @submit.prevent="assign">
    <p v-if="!picture.viewpoint" class="row">
      <span class="caution">{{ picture.doubt }}</span>
      <template v-if="picture.likeness">
        <span
          >It looks like <strong>{{ likeness }}</strong>, but so would a twin.</span
        >
        <NButton size="tiny" @click="takeLikeness">It is that one</NButton>
      </template>
    </p>
    <div class="place">
      <TextField
        v-model="typed.asset"
        label="Asset or tag"
        :list="lists.assets"
        :hint="typed.asset.trim() && !known ? 'A new asset' : undefined"
      />
      <TextField
        v-model="typed.viewpoint"
        label="Viewpoint"
        placeholder="Such as fuses"
        :list="lists.viewpoints"
        :hint="typed.viewpoint.trim() && !held ? 'A new viewpoint' : undefined"
      />
      <ScaleField v-model="typed.scale" />
      <NumberField v-model="typed.load" label="Load" placeholder="If known" />
      <NButton class="confirm" size="small" attr-type="submit" :disabled="!isReady">Assign</NButton>
    </div>
    <p class="row kept">
      <NCheckbox v-for="{ key, word } in offered" :key v-model:checked="typed.kept[key]"
        >“{{ word }}” in a path always means this {{ key }}</NCheckbox
      >
    </p>
    <datalist :id="lists.assets">
      <option
        v-for="{ id, name, tag } in assets"
        :key="id"
        :value="name"
        :label="tag ?? undefined"
      />
    </datalist>
    <datalist :id="lists.viewpoints">
      <option v-for="{ viewpoint } in own" :key="viewpoint" :value="viewpoint" />
    </datalist>
  </form>
</template>

<style scoped>
.place {
  display: grid;
  grid-template-columns: 2fr 2fr 130px 90px auto;
  gap: 10px;
  min-height: 70px;
}
.kept {
  min-height: 22px;
}
.confirm {
  margin-top: 20px;
}
</style>
