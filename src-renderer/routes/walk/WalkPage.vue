<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import { WALK_SOURCES } from '../../../src-main/api/constants.ts'
import { api } from '../../api/client.ts'
import LevelName from '../../components/LevelName.vue'
import SimulatedTag from '../../components/SimulatedTag.vue'
import WaitingNote from '../../components/WaitingNote.vue'
import { useShortcuts } from '../../shell/input.ts'
import { shortDay, whole } from '../../wording.ts'
import { openPage, pageLink } from '../pages.ts'
import ShareBar from '../ShareBar.vue'
import KeyButton from './KeyButton.vue'
import PointTable from './PointTable.vue'
import ReadingPanel from './ReadingPanel.vue'
import { useWalk } from './use-walk.ts'
import WalkDialogs, { type Asking } from './WalkDialogs.vue'

const ASKINGS: [key: string, what: Asking, title: string][] = [
  ['S', 'point', 'Skip point'],
  ['M', 'machine', 'Skip machine'],
  ['R', 'speed', 'Speed'],
  ['V', 'value', 'Value'],
  ['N', 'note', 'Note'],
  ['P', 'photographs', 'Photograph'],
]

const { walkId } = defineProps<{ walkId: number }>()
const walk = useWalk(walkId)
const asking = ref<Asking | null>(null)
const main = useTemplateRef<{ $el: HTMLElement }>('main')

const machine = computed(() => walk.view?.machine)
const point = computed(() => machine.value?.points.find(({ id }) => id === walk.view!.pointId))
const advice = computed(() => walk.view?.reading?.advice)
const mainTitle = computed(() => {
  if (!point.value) return 'Finish the walk'
  if (point.value.isTyped) return 'Type the value'
  return advice.value || point.value.isRead ? 'Take it again' : 'Take the reading'
})
const speed = computed(() => {
  const { rpm, usualRpm } = machine.value!
  return rpm ? `${rpm} rpm, as typed` : usualRpm && `Usually ${usualRpm} rpm`
})

function proceed() {
  if (!point.value) return stop(true)
  return point.value.isTyped ? ask('value') : walk.act(api.routes.take)
}

function ask(what: Asking) {
  if (point.value && !walk.busy) asking.value = what
}

const keep = () => advice.value && walk.act(api.routes.keep)
const goTo = (pointId?: number | null) => pointId && walk.act(api.routes.goTo, pointId)
const [back, forward] = [() => goTo(walk.view?.previousId), () => goTo(walk.view?.nextId)]

async function stop(end: boolean) {
  if (walk.busy) return
  await walk.stop(end)
  openPage('summary', walkId)
}

useShortcuts({
  ...Object.fromEntries(ASKINGS.map(([key, what]) => [key.toLowerCase(), () => ask(what)])),
  enter: () =>
    (document.activeElement?.closest<HTMLElement>('button, a') ?? main.value?.$el)?.click(),
  k: keep,
  arrowleft: back,
  arrowright: forward,
  escape: () => stop(false),
})

// Whatever was clicked or asked last, Enter takes the next reading.
watch([main, asking, () => walk.view], () => asking.value || main.value?.$el.focus(), {
  flush: 'post',
})
watch(
  () => walk.view?.endedAt,
  (endedAt) => endedAt && location.replace(pageLink('summary', walkId)),
)
</script>

<template>
  <WaitingNote v-if="!walk.view" :of="walk" />
  <div v-else class="page">
    <header class="row">
      <h1 class="clipped">{{ walk.view.title }}</h1>
      <SimulatedTag v-if="walk.view.simulated" />
      <span class="muted">{{ WALK_SOURCES[walk.view.source.kind] }}</span>
      <span v-if="walk.device" class="muted"
        >· {{ walk.device.isLive ? 'Live' : 'No signal yet' }}</span
      >
      <span class="pushed muted" role="status"
        >{{ whole(walk.view.counts.read) }} of {{ whole(walk.view.counts.all) }} read<template
          v-if="walk.view.counts.skipped"
          >, {{ whole(walk.view.counts.skipped) }} skipped</template
        ></span
      >
      <ShareBar
        class="share"
        :done="walk.view.counts.read"
        :lost="walk.view.counts.skipped"
        :all="walk.view.counts.all"
      />
      <KeyButton shortcut="Esc" size="small" @click="stop(false)">Stop</KeyButton>
    </header>
    <div class="columns">
      <section class="where stack" aria-label="Go to">
        <div v-if="machine && point" aria-live="polite">
          <p class="muted">{{ [machine.area, machine.tag, speed].filter(Boolean).join(' · ') }}</p>
          <p class="machine">{{ machine.name }}</p>
          <p class="point">
            {{ point.sensor }}
            <span v-if="point.direction" class="muted">{{ point.direction }}</span>
          </p>
        </div>
        <p v-else class="machine" aria-live="polite">No point is left</p>
        <p v-if="walk.device?.trouble" class="advice caution" role="alert">
          {{ walk.device.trouble.reason }} {{ walk.device.trouble.remedy }}
        </p>
        <p v-if="advice" class="advice caution" role="alert">{{ advice }}</p>
        <div class="row">
          <KeyButton
            ref="main"
            class="main"
            shortcut="Enter"
            size="large"
            type="primary"
            :loading="walk.busy"
            @click="proceed"
            >{{ mainTitle }}</KeyButton
          >
          <KeyButton v-if="advice" shortcut="K" size="large" @click="keep">Keep it</KeyButton>
        </div>
        <template v-if="machine">
          <PointTable :points="machine.points" :point-id="walk.view.pointId" @go-to="goTo" />
          <p class="clipped">
            <span class="muted">This machine:</span> <LevelName :level="machine.level" />
            <template v-if="machine.cause"> · {{ machine.cause }}</template>
          </p>
          <p v-if="machine.note" class="clipped" :title="machine.note.note">
            <span class="muted">Note of {{ shortDay(machine.note.time) }}:</span>
            {{ machine.note.note }}
          </p>
          <p v-if="walk.view.nextMachine" class="clipped">
            <span class="muted">Next machine:</span> {{ walk.view.nextMachine }}
          </p>
        </template>
      </section>
      <ReadingPanel :reading="walk.view.reading" :point-id="walk.view.pointId" />
    </div>
    <div class="row" role="toolbar" aria-label="On the way">
      <KeyButton shortcut="←" :disabled="!walk.view.previousId" @click="back">Back</KeyButton>
      <KeyButton shortcut="→" :disabled="!walk.view.nextId" @click="forward">Forward</KeyButton>
      <KeyButton
        v-for="[key, what, title] in ASKINGS"
        :key
        :class="{ pushed: what === 'speed' }"
        :shortcut="key"
        :disabled="!point"
        @click="ask(what)"
        >{{ title }}</KeyButton
      >
    </div>
    <WalkDialogs
      v-if="asking && machine && point"
      :asking
      :machine
      :point
      :act="walk.act"
      @close="asking = null"
    />
  </div>
</template>

<style scoped>
.share {
  width: 160px;
  margin-right: 8px;
}
.columns {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 5fr) minmax(0, 7fr);
  gap: 12px;
  min-height: 480px;
}
.where {
  padding: 12px 14px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
  overflow-wrap: anywhere;
}
.machine {
  font-size: 28px;
  font-weight: 600;
  line-height: 1.2;
}
.point {
  color: var(--accent);
  font-size: 38px;
  font-weight: 650;
  line-height: 1.2;
}
.point span {
  font-size: 20px;
  font-weight: 500;
}
.advice {
  padding: 8px 12px;
  border: 1px solid;
  border-radius: 6px;
  font-size: 15px;
}
.main {
  flex: 1;
}
</style>
