import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { z } from 'zod'
import { parseNumber } from '../formats/number.ts'
import { parseChannelOption } from '../formats/reading.ts'
import { UserError } from '../user-error.ts'
import { validate } from '../validate.ts'
import {
  CAMERA_MODELS,
  MOST_MILLIVOLTS_PER_UNIT,
  SOURCE_KINDS,
  UNDER_A_THOUSAND,
} from '../vocabulary.ts'
import type { Reading, SourceSettings } from '../vocabulary.ts'
import { sourceSchema } from './settings.ts'

export const SOURCE_FORMS =
  'rig, mcc, lepton, p2, flir:URL, mqtt://HOST/TOPIC, folder:PATH, replay:ASSET or settings:FILE.json'

interface Given {
  /** The asset's own sources. A bare name such as `mcc` means the one of that kind. */
  remembered?: SourceSettings[]
  /** For a watched folder. */
  reading?: Reading
}

/** Reads the short form of a source. No message repeats the text, which may hold a password. */
export function parseSourceText(
  text: string,
  { remembered = [], reading = {} }: Given = {},
): { settings: SourceSettings; password?: string } {
  const [, name, rest] = /^([^:]*):?(.*)$/s.exec(text)!
  const known = remembered.find((one) => name === (one.kind === 'camera' ? one.model : one.kind))
  if (known && rest === '' && name !== 'rig') return { settings: known }

  const { password, ...draft } = draftOf(name, rest)
  const schema = sourceSchema(
    z
      .unknown()
      .optional()
      .transform(() => reading),
  )
  const settings = validate(schema, draft, 'See “Devices” in the manual for each form of source.')
  return { settings, ...(password ? { password } : {}) }
}

function draftOf(name: string, rest: string): Record<string, unknown> & { password?: string } {
  switch (name) {
    case 'rig':
      return rigDraft(rest)
    case 'mcc':
      return mccDraft(rest)
    case 'lepton':
    case 'p2':
      return { kind: 'camera', model: name, device: rest || null }
    case 'flir': {
      const { origin, path, ...login } = splitAddress(
        /^https?:/.test(rest) ? rest : `http://${rest}`,
      )
      return { kind: 'flir', url: path ? `${origin}/${path}` : origin, ...login }
    }
    case 'mqtt':
    case 'mqtts': {
      const { origin, path, ...login } = splitAddress(`${name}:${rest}`)
      return { kind: 'mqtt', url: origin, topic: path, ...login }
    }
    case 'folder':
      return { kind: 'folder', path: rest && resolve(rest) }
    case 'replay':
      return { kind: 'replay', asset: rest }
    case 'settings':
      return fileDraft(rest)
    case 'sound':
      throw new UserError('Sound cards need the screens.', 'Open the asset’s Live view.')
    default:
      throw new UserError('This is no known kind of source.', `Use ${SOURCE_FORMS}.`)
  }
}

/** By hand, since a URL would take a topic's `#` for the start of a fragment. */
function splitAddress(address: string) {
  const parts = /^(\w+:\/\/)(?:([^:/]*)(?::([^/]*))?@)?([^/]*)\/?(.*)$/s.exec(address) ?? []
  const [, scheme = '', user, password, host = '', path = ''] = parts

  return {
    origin: scheme + host,
    path,
    username: user ? unescape(user) : null,
    password: password && unescape(password),
  }
}

/** Splits `a=1,b=two`. */
function optionsIn(text: string): [key: string, value: string][] {
  return text
    .split(',')
    .filter(Boolean)
    .map((option) => /^([^=]*)=?(.*)$/s.exec(option)!.slice(1) as [string, string])
}

const numberIn = (text: string | undefined, most?: number) =>
  text === undefined ? undefined : text === '' ? NaN : parseNumber(text, { most })

function rigDraft(text: string) {
  const draft: Record<string, unknown> = { kind: 'rig' }
  const broken: Record<string, string> = {}
  const controls: Record<string, unknown> = { broken }
  for (const [key, value] of optionsIn(text)) {
    if (key === 'fault') controls.fault = value
    else if (key === 'stopped') controls.running = false
    else if (key === 'dead' || key === 'clipping') broken[value] = key
    else if (key === 'severity' || key === 'load') controls[key] = numberIn(value, UNDER_A_THOUSAND)
    else draft[key === 'camera' ? 'cameraHz' : key] = numberIn(value)
  }
  return { ...draft, controls }
}

function mccDraft(text: string) {
  const { inputs = [], options = [] } = Object.groupBy(optionsIn(text), ([key]) =>
    /^\d+$/.test(key) ? 'inputs' : 'options',
  )
  if (inputs.length === 0) {
    throw new UserError(
      'Nothing says which sensors are wired to the MCC device.',
      'Set it up in the Live view, or give each input with its millivolts per unit, like mcc:0=drive:vibration:g:100.',
    )
  }
  const { rate, range, ...others } = Object.fromEntries(options)
  const channels = inputs.map(([input, value]) => {
    const [, described = value, sensitivity = ''] = /^(.*:.*:.*):(.*)$/s.exec(value) ?? []
    const { name, kind, unit } = parseChannelOption(`${input}=${described}`)
    const scale = {
      rangeVolts: numberIn(range),
      millivoltsPerUnit: numberIn(sensitivity, MOST_MILLIVOLTS_PER_UNIT),
    }
    return { input: Number(input), sensor: name, kind, unit, ...scale }
  })
  return { ...others, kind: 'mcc', rateHz: numberIn(rate), channels }
}

function fileDraft(path: string) {
  const json = readFileSync(path, 'utf8').trim()
  try {
    return { ...JSON.parse(json) }
  } catch {
    // The parser's own message would quote the file.
    throw new UserError(`${path} is not valid JSON.`, 'Check its commas, quotes and brackets.')
  }
}

/** One line for people to read. */
export function describeSource(settings: SourceSettings): string {
  const { title } = SOURCE_KINDS[settings.kind]
  switch (settings.kind) {
    case 'mcc':
      return settings.serial ? `${title} ${settings.serial}` : title
    case 'sound':
      return settings.label
    case 'camera':
      return CAMERA_MODELS[settings.model]
    case 'flir':
      return `${title} at ${settings.url}`
    case 'mqtt':
      return `${settings.topic} at ${settings.url}`
    case 'folder':
      return `${title} ${settings.path}`
    case 'replay':
      return `Replay of ${settings.asset}`
    case 'rig':
      return title
  }
}
