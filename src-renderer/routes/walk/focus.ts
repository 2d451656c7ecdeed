import { nextTick, type Directive } from 'vue'

/** Starts a dialog at the control of its form that this selector finds, ready to be typed over. */
export const vFocus: Directive<HTMLElement, string> = {
  async mounted(element, { value: selector }) {
    await nextTick()
    const control = element.closest('form')!.querySelector<HTMLElement>(selector)!
    control.focus()
    if (control instanceof HTMLInputElement) control.select()
  },
}
