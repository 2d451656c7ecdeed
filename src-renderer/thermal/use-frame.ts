import type { Thermogram } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import type { FrameView } from './types.ts'
import { unpackThermogram } from './unpack.ts'

export type ShownFrame = Omit<FrameView, 'picture'> & { picture: Thermogram }

/** It is out of date, and loaded again, when `revision` changes. */
export const useFrame = (frameId: () => number | undefined, revision: () => number) =>
  useLatest(
    () => frameId() !== undefined && { frameId: frameId()!, revision: revision() },
    async ({ frameId }): Promise<ShownFrame> => {
      const view = await api.thermal.frame({ frameId })
      return { ...view, picture: unpackThermogram(view.picture) }
    },
  )
