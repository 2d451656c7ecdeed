import { onActivated, onDeactivated, onMounted, onUnmounted, ref } from 'vue'
import { go, route } from '../shell/route.ts'

/** A file or a folder. A file that is not on a disk has no entry. */
export interface Dropped {
  file: File
  entry: FileSystemEntry | null
}

/** Files are being held over the window. */
export const hovering = ref(false)

export const dropCount = ref(0)

let receiver: ((dropped: Dropped[]) => void) | null = null
let waiting: Dropped[] | null = null

/** While the calling component shows, it gets what is dropped anywhere on the window. */
export function receiveDrops(receive: (dropped: Dropped[]) => void): void {
  function start() {
    receiver = receive
    if (waiting) receive(waiting)
    waiting = null
  }
  const stop = () => receiver === receive && (receiver = null)
  for (const hook of [onMounted, onActivated]) hook(start)
  for (const hook of [onUnmounted, onDeactivated]) hook(stop)
}

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files')

addEventListener('dragover', (event) => {
  if (!holdsFiles(event)) return
  event.preventDefault()
  hovering.value = true
})

addEventListener('dragleave', (event) => event.relatedTarget || (hovering.value = false))

addEventListener('drop', (event) => {
  hovering.value = false
  if (!holdsFiles(event) || event.defaultPrevented) return
  event.preventDefault()
  // The items can be read only while the event lasts.
  const dropped = [...event.dataTransfer!.items].flatMap((item) => {
    const file = item.getAsFile()
    return file ? [{ file, entry: item.webkitGetAsEntry() }] : []
  })
  dropCount.value++
  if (receiver) return receiver(dropped)
  waiting = dropped
  go('import', route.value.assetId ?? undefined)
})
