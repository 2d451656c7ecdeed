import { darkTheme, type GlobalThemeOverrides } from 'naive-ui'
import { defineStore } from 'pinia'
import { computed, ref, watchEffect } from 'vue'
import { FONT } from '../charts/axes.ts'
import { PALETTES, type Palette } from '../shell/palettes.ts'

function overridesFor({ accent, ink, muted, panel, raised, edge }: Palette): GlobalThemeOverrides {
  return {
    common: {
      ...{ primaryColor: accent, primaryColorHover: accent, primaryColorPressed: accent },
      ...{ textColor1: ink, textColor2: ink, placeholderColor: muted, borderColor: edge },
      ...{ modalColor: panel, cardColor: panel, inputColor: raised },
      ...{ fontFamily: FONT, fontSize: '13px', fontSizeSmall: '13px', fontSizeMedium: '13px' },
      ...{ borderRadius: '5px', fontWeightStrong: '600' },
    },
    Input: { border: `1px solid ${edge}` },
    Button: { fontWeight: '500' },
  }
}

export const useTheme = defineStore('theme', () => {
  const chosen = localStorage.getItem('theme')
  const dark = ref(chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches)
  const name = computed(() => (dark.value ? 'dark' : 'light'))
  const palette = computed(() => PALETTES[name.value])
  const library = computed(() => ({
    theme: dark.value ? darkTheme : null,
    themeOverrides: overridesFor(palette.value),
  }))

  watchEffect(() => {
    const { style } = document.documentElement
    style.colorScheme = name.value
    style.fontFamily = FONT
    for (const [key, colour] of Object.entries(palette.value)) style.setProperty(`--${key}`, colour)
  })

  function toggle() {
    dark.value = !dark.value
    localStorage.setItem('theme', name.value)
  }

  return { dark, palette, library, toggle }
})
