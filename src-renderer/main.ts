import '@fontsource-variable/inter/wght.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import AppShell from './shell/AppShell.vue'
import './shell/style.css'

createApp(AppShell).use(createPinia()).mount('#app')
