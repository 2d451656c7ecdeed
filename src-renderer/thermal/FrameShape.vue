<script setup lang="ts">
import { computed } from 'vue'
import type { TurnedBox } from '../../src-main/api/constants.ts'

/** A labelled box or point over a picture of `size`. Each look differs in more than colour. */
const { box, size } = defineProps<{
  box: TurnedBox
  size: { width: number; height: number }
  look: 'detected' | 'named' | 'tool' | 'corrected' | 'selected' | 'point' | 'text'
  label?: string
  /** Under the label, which keeps both narrow beside a neighbour's. */
  figure?: string
}>()

const place = computed(() => ({
  left: `${(100 * box.x) / size.width}%`,
  top: `${(100 * box.y) / size.height}%`,
  width: `${(100 * box.width) / size.width}%`,
  height: `${(100 * box.height) / size.height}%`,
  rotate: box.turn ? `${box.turn}rad` : undefined,
}))
</script>

<template>
  <div
    class="shape"
    :class="[
      look,
      { high: box.y < (figure ? 0.12 : 0.07) * size.height, far: box.x > 0.75 * size.width },
    ]"
    :style="place"
  >
    <span v-if="label" class="clipped"
      >{{ label }}<template v-if="figure"><br />{{ figure }}</template></span
    >
  </div>
</template>

<style scoped>
.shape {
  --colour: #fff;
  position: absolute;
  border: 1.5px solid var(--colour);
  box-shadow: 0 0 0 1px #0009;
  pointer-events: none;
}
.detected {
  --colour: #5ff0c8;
  border-style: dashed;
}
.named {
  --colour: #8fd0ff;
  border-width: 2px;
}
.corrected,
.selected {
  --colour: #5ff0c8;
}
.selected::before {
  --handle: linear-gradient(#fff, #fff) no-repeat;
  content: '';
  position: absolute;
  inset: -5px;
  background:
    var(--handle) 0 0,
    var(--handle) 100% 0,
    var(--handle) 0 100%,
    var(--handle) 100% 100%;
  background-size: 8px 8px;
  filter: drop-shadow(0 0 1px #000);
}
.point,
.text {
  border: 0;
  box-shadow: none;
}
.point::before {
  content: '';
  position: absolute;
  inset: calc(50% - 5px);
  border: 1.5px solid #fff;
  border-radius: 50%;
  box-shadow:
    0 0 0 1px #000,
    inset 0 0 0 1px #000;
}
span {
  position: absolute;
  bottom: calc(100% + 2px);
  left: -1px;
  max-width: 190px;
  padding: 0 4px;
  border-radius: 3px;
  background: #000b;
  color: var(--colour);
  font-size: 11px;
}
.named span {
  max-width: max(100% + 6px, 56px);
  line-height: 1.25;
}
.point span {
  bottom: calc(50% + 7px);
}
.high span {
  top: 1px;
  bottom: auto;
  left: 1px;
}
.detected span {
  inset: auto auto 1px 1px;
}
.high.point span {
  top: calc(50% + 7px);
}
.far span {
  right: 0;
  left: auto;
}
</style>
