import { z } from 'zod'
import { name as sensorName } from '../formats/name.ts'
import {
  CAMERA_MODELS,
  FAULTS,
  MCC_RANGES_VOLTS,
  MQTT_FIELDS,
  SENSOR_BREAKS,
  UNITS,
  WAVEFORM_KINDS,
} from '../vocabulary.ts'
import type { Broker, CameraModel, Input, Reading, SourceSettings, Unit } from '../vocabulary.ts'
import { GEARBOX } from './gearbox/machine.ts'

const text = (most: number) =>
  z.string().regex(new RegExp(`^\\P{Cc}{1,${most}}$`, 'u'), `must be 1 to ${most} plain characters`)
const between = (least: number, most: number) =>
  z.number().min(least, `must be at least ${least}`).max(most, `must be at most ${most}`)

export { sensorName }

const optionalText = text(1024).nullable().default(null)
const kind = z.enum(WAVEFORM_KINDS)
const unit = z.enum(Object.keys(UNITS) as Unit[])
const factor = between(1e-12, 1e12)

const address = (protocol: RegExp, example: string) =>
  z
    .url({ protocol, error: `must be an address like ${example}` })
    .refine((url) => !url.includes('@'), 'must not hold a user name or password')

const input = z.strictObject({ input: between(0, 63).int(), sensor: sensorName, kind, unit })

function wiring<Channel extends Input>(channel: z.ZodType<Channel>) {
  const differIn = (key: keyof Input) => (all: Channel[]) =>
    new Set(all.map((one) => one[key])).size === all.length
  const suitsUnit = (one: Input) => (UNITS[one.unit].kind ?? one.kind) === one.kind
  return z
    .array(channel.refine(suitsUnit, 'must have a unit that suits its kind'))
    .min(1, 'must have at least one input')
    .refine(differIn('input'), 'must each have an input of their own')
    .refine(differIn('sensor'), 'must each have a name of their own')
}

const mcc = z.strictObject({
  kind: z.literal('mcc'),
  serial: optionalText,
  rateHz: between(100, 500_000).default(20_480),
  channels: wiring(
    input.extend({
      rangeVolts: z.literal(MCC_RANGES_VOLTS).default(10),
      millivoltsPerUnit: factor,
    }),
  ),
})

const sound = z.strictObject({
  kind: z.literal('sound'),
  deviceId: text(1024),
  label: text(1024),
  rateHz: between(3000, 768_000),
  channels: wiring(input.extend({ fullScale: factor })),
})

const camera = z.strictObject({
  kind: z.literal('camera'),
  model: z.enum(Object.keys(CAMERA_MODELS) as CameraModel[]),
  device: optionalText,
  sensor: sensorName.default('thermal'),
})

const flir = z.strictObject({
  kind: z.literal('flir'),
  url: address(/^https?$/, 'http://192.168.0.10'),
  username: optionalText,
  sensor: sensorName.default('thermal'),
  intervalSeconds: between(0.1, 3600).default(2),
})

export const brokerSchema = z.strictObject({
  url: address(/^mqtts?$/, 'mqtt://broker:1883'),
  username: optionalText,
  caFile: optionalText,
}) satisfies z.ZodType<Broker>

export const mqttFields = z.partialRecord(z.enum(MQTT_FIELDS), text(200)).default({})

const mqtt = brokerSchema.extend({
  kind: z.literal('mqtt'),
  topic: text(1024).regex(
    /^((\+|[^/+#]*)\/)*(\+|#|[^/+#]*)$/,
    'must use + and # only for whole levels, and # only last',
  ),
  fields: mqttFields,
  stated: z
    .strictObject({ sensor: sensorName, kind, unit, rateHz: between(1e-6, 1e8), scale: factor })
    .partial()
    .default({}),
})

const replay = z.strictObject({
  kind: z.literal('replay'),
  asset: sensorName,
  intervalSeconds: between(0, 86_400).default(1),
})

const breakable = GEARBOX.sensors.filter((one) => one.kind !== 'thermal').map((one) => one.name)

/** For a `control` command, which changes only what it names. */
export const rigControlsSchema = z
  .strictObject({
    fault: z.enum(FAULTS).nullable(),
    severity: between(0, 1),
    running: z.boolean(),
    load: between(0, 1.5),
    broken: z.partialRecord(z.enum(breakable), z.enum(SENSOR_BREAKS)),
    unplugged: z.boolean(),
  })
  .partial()

const HEALTHY = { fault: null, severity: 0.6, running: true, load: 0.95, unplugged: false }

const rig = z.strictObject({
  kind: z.literal('rig'),
  pace: between(0.01, 1e6).default(1),
  cameraHz: between(0, 60).default(5),
  controls: rigControlsSchema
    .default({})
    .transform((controls) => ({ ...HEALTHY, broken: {}, ...controls })),
})

/** Checks settings and fills in their defaults. `reading` is the schema that imports use. */
export function sourceSchema<Given>(reading: z.ZodType<Reading, Given>) {
  const folder = z.strictObject({
    kind: z.literal('folder'),
    path: text(4096),
    reading,
    settleSeconds: between(0.1, 3600).default(3),
  })
  const schema = z.discriminatedUnion('kind', [mcc, sound, camera, flir, mqtt, folder, replay, rig])
  return schema satisfies z.ZodType<SourceSettings>
}
