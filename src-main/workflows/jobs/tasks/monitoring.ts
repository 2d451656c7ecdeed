import type { Discovery } from '../../../vocabulary.ts'

export const monitoring = {
  thin: async () => (await import('../../monitor/thin.ts')).thinAll,
  /** A job, because it loads vendors' libraries. */
  async findDevices() {
    const { discoverDevices } = await import('../../../acquisition/registry.ts')
    return (() => discoverDevices()) as (context: unknown, input: object) => Promise<Discovery>
  },
}
