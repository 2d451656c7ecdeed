<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import PanelBox from '../components/PanelBox.vue'
import { download } from '../report/download.ts'
import { useNotices } from '../stores/notices.ts'
import BackupPanel from './BackupPanel.vue'
import RestorePanel from './RestorePanel.vue'

const notices = useNotices()
const folder = useLatest(
  () => true,
  () => api.safekeeping.folder(),
)

const saveLog = () =>
  notices.attempt(async () =>
    download('Millwright log.txt', await api.safekeeping.log(), 'text/plain'),
  )
</script>

<template>
  <div class="page">
    <header class="row">
      <h1>Workspace</h1>
      <span class="muted clipped">{{ folder.answer }}</span>
    </header>
    <div class="halves">
      <BackupPanel />
      <RestorePanel />
    </div>
    <PanelBox title="Log">
      <p>
        The log lists what went wrong, to send with a problem. It may name files and assets, and
        holds no measurements and no passwords.
      </p>
      <div><NButton size="small" @click="saveLog">Save the log</NButton></div>
    </PanelBox>
  </div>
</template>
