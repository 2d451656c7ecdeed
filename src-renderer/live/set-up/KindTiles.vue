<script setup lang="ts">
import { SOURCE_KINDS, type SourceKind } from '../../../src-main/api/constants.ts'

const HINTS: Record<SourceKind, string> = {
  mcc: 'Accelerometers and microphones wired to a USB-1608FS-Plus or its like',
  sound: 'A Digiducer, a measurement microphone or any sound card',
  camera: 'PureThermal Lepton, InfiRay P2 Pro or Topdon TC001',
  flir: 'A fixed camera on the plant’s network',
  mqtt: 'Wireless sensors and gateways',
  folder: 'Files that a logger or another program writes',
  replay: 'Another asset’s history, played as if it were live',
  rig: 'Try it all without hardware, and inject faults',
}

defineProps<{ kinds: SourceKind[] }>()
defineEmits<{ choose: [kind: SourceKind] }>()
</script>

<template>
  <div class="tiles">
    <button v-for="kind in kinds" :key="kind" class="entry" @click="$emit('choose', kind)">
      <strong>{{ SOURCE_KINDS[kind].title }}</strong>
      <p class="small muted">{{ HINTS[kind] }}</p>
    </button>
  </div>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
  gap: 10px;
}
button {
  display: grid;
  align-content: start;
  padding: 12px 14px;
  border: 1px solid var(--edge);
}
</style>
