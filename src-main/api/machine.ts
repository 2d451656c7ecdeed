import { z } from 'zod'
import { BEARINGS, COMPONENTS, CRITICALITIES, DIRECTIONS, DRIVES, ENDS } from '../vocabulary.ts'
import { saveSetUp, setSpeed, setUpOf } from '../workflows/set-up/set-up.ts'
import { assetSettings, faultOrders } from './asset-settings.ts'
import { procedure } from './procedure.ts'
import { id, keysOf, name, ofAsset, positive, whole } from './schemas.ts'

const geometry = z.object({
  elements: z.number(),
  elementMm: z.number(),
  pitchMm: z.number(),
  contactDegrees: z.number(),
})

const bearing = z
  .union([
    z.object({ name: z.enum(keysOf(BEARINGS)) }),
    z.object({ geometry, designation: name.optional() }),
    z.object({ orders: faultOrders, designation: name.optional() }),
    z.strictObject({ designation: name }),
  ])
  .nullable()

const size = positive(100_000)
const drive = z.object({ from: name, by: z.enum(DRIVES), driver: size, driven: size })
const limit = positive(1000)
const speed = assetSettings.required().shape.rpm

const [text, rating] = [name.nullable(), positive(1_000_000).nullable()]

const setUp = z.object({
  name,
  area: text,
  tag: text.optional(),
  criticality: z.enum(CRITICALITIES).nullable().optional(),
  twins: text.optional(),
  nameplate: z
    .object({ make: text, model: text, serial: text, powerKw: rating, volts: rating, amps: rating })
    .optional(),
  rpm: speed,
  machineClass: assetSettings.required().shape.machineClass,
  zoneLimits: z.tuple([limit, limit, limit]).readonly().nullable(),
  machine: z.object({
    bearing,
    shafts: z
      .array(z.object({ name, drive: drive.nullable() }))
      .min(1, 'must include the one whose speed is stated'),
    placements: z.array(
      z.object({
        sensor: name,
        direction: z.enum(DIRECTIONS).nullable(),
        shaft: name,
        bearing,
        component: z.enum(COMPONENTS).optional(),
        end: z.enum(ENDS).optional(),
      }),
    ),
    tachometer: z.object({ sensor: name, pulsesPerTurn: whole(1, 100_000).nullable() }).nullable(),
  }),
})

export const machine = {
  get: procedure(ofAsset, ({ workspace }, { assetId }) => setUpOf(workspace, assetId)),

  /** Without an `assetId` it creates the asset. */
  save: procedure(z.object({ assetId: id.optional(), setUp }), async (context, input) => {
    const { assetId, reread } = saveSetUp(context.workspace, input.assetId, input.setUp)
    if (reread) await context.jobs.run('readSpeeds', { assetId })
    return { assetId }
  }),

  renameSensor: procedure(
    ofAsset.extend({ sensor: name, name, merges: z.boolean().optional() }),
    ({ jobs }, input) => jobs.run('renameSensor', input),
  ),

  setSpeed: procedure(z.object({ measurementId: id, rpm: speed }), ({ workspace }, input) =>
    setSpeed(workspace, input.measurementId, input.rpm),
  ),
}
