import type { TaskContext } from '../job.ts'

export const simulatedPlant = {
  simulatePlant: async () => (await import('../../simulated-plant/make.ts')).simulatePlant,
  async removeSimulatedPlant(): Promise<
    (context: TaskContext, input: object) => { removed: number }
  > {
    return (await import('../../simulated-plant/remove.ts')).removeSimulatedPlant
  },
}
