import { z } from 'zod'
import { MACHINE_CLASSES } from '../vocabulary.ts'
import { keysOf, positive } from './schemas.ts'

const order = positive(1000)

export const faultOrders = z.object({ bpfo: order, bpfi: order, bsf: order, ftf: order })

export const assetSettings = z
  .object({
    rpm: positive(1_000_000).nullable(),
    machineClass: z.enum(keysOf(MACHINE_CLASSES)).nullable(),
    faultOrders: faultOrders.nullable(),
  })
  .partial()
