<script setup lang="ts">
import { NButton } from 'naive-ui'
import { onBeforeUnmount, shallowRef, watch } from 'vue'
import { api } from '../api/client.ts'
import type { WaveformPlot } from '../api/types.ts'
import { clamp } from '../charts/scale.ts'
import { useNotices } from '../stores/notices.ts'
import { samplesOf } from './figures.ts'
import { useBench } from './use-bench.ts'

/** Every record's peak plays at this share of full scale. */
const LOUDNESS = 0.5

/** What Web Audio is bound to take. Any other rate is met by the playback speed. */
const BUFFER_RATES_HZ: [number, number] = [8000, 96_000]

const [bench, notices] = [useBench(), useNotices()]
const playing = shallowRef<AudioContext | null>(null)

/** Straight from the samples, because the page's policy lets it load no media. */
function play(context: AudioContext, waveform: WaveformPlot) {
  const samples = samplesOf(waveform)
  const mean = samples.reduce((sum, value) => sum + value, 0) / samples.length
  const gain = LOUDNESS / (waveform.overall.peak || 1)
  const sampleRate = clamp(waveform.rateHz, BUFFER_RATES_HZ)
  const buffer = new AudioBuffer({ length: samples.length, sampleRate })
  buffer.copyToChannel(
    samples.map((value) => gain * (value - mean)),
    0,
  )
  // Played once: the seam of a loop would sound like a knock.
  const node = new AudioBufferSourceNode(context, {
    buffer,
    playbackRate: waveform.rateHz / sampleRate,
  })
  node.onended = () => playing.value === context && stop()
  node.connect(context.destination)
  node.start()
}

async function start() {
  const context = (playing.value = new AudioContext())
  const waveform = await notices.attempt(() =>
    api.measurements.plot({ ...bench.source!, part: bench.part }),
  )
  if (playing.value !== context) return
  if (waveform) play(context, waveform)
  else stop()
}

function stop() {
  void playing.value?.close()
  playing.value = null
}

watch(() => JSON.stringify(bench.source), stop)
onBeforeUnmount(stop)
</script>

<template>
  <NButton
    class="listen"
    size="small"
    title="Plays the record as it was taken. Every record is made equally loud."
    :disabled="!bench.hasSamples"
    @click="playing ? stop() : start()"
    >{{ playing ? 'Stop' : 'Listen' }}</NButton
  >
</template>

<style scoped>
.listen {
  width: 64px;
}
</style>
