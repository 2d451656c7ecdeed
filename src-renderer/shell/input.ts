import { onMounted, onUnmounted } from 'vue'

/** Listens to the whole page for as long as the component is shown, ahead of its controls. */
export function usePageEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  onMounted(() => addEventListener(type, listener, true))
  onUnmounted(() => removeEventListener(type, listener, true))
}

/** Whether an `input` or `click` event types, chooses or presses something. */
export const isEntry = ({ type, target }: Event) =>
  type === 'input' || (target as Element).closest('button, [role=checkbox], [role=switch]') !== null

/** A view's shortcuts, by names such as `ctrl+shift+z`. A dialog, a text field or a tree keeps its keys. */
export function useShortcuts(actions: Record<string, () => unknown>): void {
  usePageEvent('keydown', (event) => {
    const { ctrlKey, metaKey, altKey, shiftKey, key = '', target } = event
    const held = [(ctrlKey || metaKey) && 'ctrl', altKey && 'alt', shiftKey && 'shift']
    const action = actions[[...held.filter(Boolean), key.toLowerCase()].join('+')]
    if (!action || (target as Element).matches(':read-write, [role=tree]')) return
    if (document.querySelector('[role=dialog]')) return
    event.preventDefault()
    if (!event.repeat) action()
  })
}
