import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: {
      // Every command loads these, and a bundle loads several times faster than their many files.
      externalizeDeps: { exclude: ['zod', 'commander'] },
      rolldownOptions: {
        input: {
          cli: 'src-main/cli/main.ts',
          worker: 'src-main/cli/worker.ts',
          desktop: 'src-main/desktop/main.ts',
          'desktop-worker': 'src-main/desktop/worker.ts',
        },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: { bridge: 'src-preload/bridge.ts' },
        // A sandboxed preload script cannot be an ES module.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [vue()],
    build: {
      minify: true,
      // Loaded from the local disk, where size costs little.
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
})
