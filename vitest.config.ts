import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** Those that train or run for long, though their files are small. */
const SLOW =
  /\/(train|assess|retrain|plant|commands|properties|mvda|cluster|unscored|fault-injection)\.test/

/** A fresh checkout knows no durations, and a slow file that starts last leaves a core idle. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(SLOW.test(moduleId))
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a))
  }
}

export default defineConfig({
  test: {
    globalSetup: ['test/support/build.ts'],
    // By default one core is left idle, which on two cores doubles the wait.
    maxWorkers: '100%',
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**', 'test/shipping/**'],
          setupFiles: ['test/support/setup.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'browser',
          include: ['test/e2e/**/*.test.ts'],
          fileParallelism: false,
          setupFiles: ['test/support/setup.ts'],
          testTimeout: 240_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'shipping',
          include: ['test/shipping/**/*.test.ts'],
          setupFiles: ['test/support/setup.ts'],
          testTimeout: 480_000,
          hookTimeout: 480_000,
        },
      },
    ],
  },
})
