import { ref } from 'vue'
import { SOURCE_KINDS, UNITS } from '../../../src-main/api/constants.ts'
import type {
  Input,
  MccChannel,
  SourceKind,
  SourceSettings,
} from '../../../src-main/api/constants.ts'
import type { Asset } from '../../api/types.ts'
import type { Login } from '../types.ts'

export const KINDS = Object.keys(SOURCE_KINDS) as SourceKind[]

/** Handed from "Record live…" to the Live view that it opens. */
export const chosenKind = ref<SourceKind | null>(null)

/** What has been typed for a login. It is sent apart from the settings, and never comes back. */
export interface WithPassword {
  password?: string
  unencrypted?: boolean
}

/** `unfinished` is what a source's own fields still ask for. */
export type Draft = SourceSettings & WithPassword & { unfinished?: string }
export type DraftOf<Kind extends SourceKind> = Draft & { kind: Kind }

/** Simulated and real data never share an asset. */
export function kindsFor({ simulated, measurements, rpm, machineClass }: Asset): SourceKind[] {
  if (simulated) return ['rig', 'replay']
  const isBlank = measurements === 0 && rpm === null && machineClass === null
  return KINDS.filter((kind) => kind !== 'rig' || isBlank)
}

/** The sensitivity is left for the user to state. */
export const mccChannel = (input: number): MccChannel => ({
  ...{ input, sensor: `input ${input}`, kind: 'vibration', unit: 'g' },
  ...{ rangeVolts: 10, millivoltsPerUnit: NaN },
})

export function newDraft(kind: SourceKind): Draft {
  const login = { url: '', username: null }
  const controls = { fault: null, severity: 0.6, running: true, load: 0.95, unplugged: false }
  const drafts: { [Kind in SourceKind]: DraftOf<Kind> } = {
    mcc: { kind: 'mcc', serial: null, rateHz: 20_480, channels: [mccChannel(0)] },
    sound: { kind: 'sound', deviceId: '', label: '', rateHz: NaN, channels: [] },
    camera: { kind: 'camera', model: 'lepton', device: null, sensor: 'thermal' },
    flir: { kind: 'flir', ...login, sensor: 'thermal', intervalSeconds: 2 },
    mqtt: { kind: 'mqtt', ...login, caFile: null, topic: '', fields: {}, stated: {} },
    folder: { kind: 'folder', path: '', reading: {}, settleSeconds: 3 },
    replay: { kind: 'replay', asset: '', intervalSeconds: 1 },
    rig: { kind: 'rig', pace: 1, cameraHz: 5, controls: { ...controls, broken: {} } },
  }
  return drafts[kind]
}

/** What the user has still to state, if anything. */
export function missingIn(draft: Draft): string | null {
  if (draft.kind === 'sound' && !draft.deviceId) return 'Choose the device.'
  if ('url' in draft && !draft.url) return 'State the address.'
  if (draft.kind === 'mqtt' && !draft.topic) return 'State the topic.'
  if (draft.kind === 'folder' && !draft.path) return 'Choose the folder.'
  if (draft.kind === 'replay' && !draft.asset) return 'Choose the asset to replay.'
  if (!('channels' in draft)) return draft.unfinished ?? null
  const unscaled = [...draft.channels].find(
    (one) => !Number.isFinite('fullScale' in one ? one.fullScale : one.millivoltsPerUnit),
  )
  return unscaled ? `State the sensitivity of “${unscaled.sensor}”.` : null
}

export const settingsOf = (draft: Draft) => ({
  ...draft,
  password: undefined,
  unencrypted: undefined,
  unfinished: undefined,
})

export const typedLogins = (all: (Omit<Login, 'password'> & WithPassword)[]): Login[] =>
  all.flatMap(({ url, username, password, unencrypted }) =>
    password === undefined ? [] : { url, username, password, unencrypted },
  )

/** Each pairing of what a sensor measures and its unit, as one choice. */
export const QUANTITIES = (
  [
    ['vibration', 'g'],
    ['vibration', 'mg'],
    ['vibration', 'm/s²'],
    ['vibration', 'mm/s'],
    ['vibration', 'in/s'],
    ['vibration', 'unknown'],
    ['sound', 'Pa'],
    ['sound', 'unknown'],
    ['temperature', '°C'],
    ['temperature', '°F'],
    ['displacement', 'µm'],
    ['displacement', 'mil'],
    ['current', 'A'],
    ['load', '%'],
    ['speed', 'rpm'],
    ['speed', 'Hz'],
    ['speed', 'V'],
  ] satisfies [Input['kind'], keyof typeof UNITS][]
).map(([kind, unit]) => ({
  kind,
  unit,
  title: `${kind}, ${unit === 'unknown' ? 'not calibrated' : unit}`,
}))
