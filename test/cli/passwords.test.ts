import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'
import { hasMosquitto, LOGIN, startBroker } from '../support/stand-ins/broker.ts'
import { hasGnomeKeyring, startBus } from '../support/stand-ins/keyring.ts'
import { until } from '../support/stand-ins/listen.ts'

const canRun = process.platform === 'linux' && hasGnomeKeyring && hasMosquitto

/** A source with a password, whose broker always has one message to give. */
async function plant() {
  const [bus, broker] = [await startBus(), await startBroker({ secure: true })]
  onTestFinished(() => broker.stop())
  const folder = scratchFolder()
  const source = { kind: 'mqtt', url: broker.url, topic: 'a', caFile: broker.caFile }
  writeFileSync(
    join(folder, 'source.json'),
    JSON.stringify({ ...source, username: LOGIN.username }),
  )
  let count = 0
  async function record(options, password) {
    const client = await broker.connect()
    const message = { sensor: 'drive', unit: 'g', rateHz: 100, samples: [++count, 5, -1] }
    await client.publishAsync('a', JSON.stringify(message), { qos: 1, retain: true })
    await client.endAsync()
    const { run } = commandLine(folder, { ...bus.env, MILLWRIGHT_SOURCE_PASSWORD: password })
    return run(`acquire --asset pump --count 1 --source settings:source.json ${options}`.trim())
  }
  const file = join(folder, 'default', 'passwords.json')
  const stored = () => (existsSync(file) ? readFileSync(file, 'utf8') : '')
  return { ...commandLine(folder, bus.env), bus, broker, record, file, stored }
}

/** Null while the keyring does not answer. */
function secretsOn({ env }) {
  const input = `const { findCredentials } = require('@napi-rs/keyring')
    console.log(JSON.stringify(findCredentials('Millwright').map(({ password }) => password)))`
  const { status, stdout } = spawnSync(process.execPath, { env, input, encoding: 'utf8' })
  return status === 0 ? JSON.parse(stdout) : null
}

test.runIf(canRun)('with no keyring, a password is stored only if the user says so', async () => {
  const { record, stored, run, bus, broker, file } = await plant()
  expect((await record('--remember', LOGIN.password)).stderr).toContain('--store-unencrypted')
  const publishing = commandLine(join(file, '../..'), {
    ...bus.env,
    MILLWRIGHT_SOURCE_PASSWORD: 'x',
  })
  expect(publishing.run(`monitoring --asset pump --publish ${broker.url}`).status).toBe(1)
  run('monitoring --asset pump --publish none')
  expect(stored()).toBe('')
  expect((await record('')).stderr).toContain('refused the user name or password')

  expect((await record('--remember --store-unencrypted', LOGIN.password)).status).toBe(0)
  expect(stored()).toContain(LOGIN.password)
  expect((await record('')).status).toBe(0)
})

test.runIf(canRun)(
  'passwords go to the keyring, stored ones too, and go with their asset',
  async () => {
    const { record, stored, json, bus, broker, file } = await plant()
    json('asset --asset pump --create')
    writeFileSync(file, JSON.stringify({ [`${LOGIN.username}@${broker.url}`]: LOGIN.password }))
    expect((await record('')).status).toBe(0)
    expect(stored()).toContain(LOGIN.password)

    bus.startKeyring()
    await until(() => secretsOn(bus))
    json('status')
    expect(stored()).not.toContain(LOGIN.password)
    expect(secretsOn(bus)).toEqual([LOGIN.password])
    expect((await record('')).status).toBe(0)

    expect((await record('--remember --store-unencrypted', LOGIN.password)).status).toBe(0)
    expect(stored()).not.toContain(LOGIN.password)
    expect(secretsOn(bus)).toEqual([LOGIN.password])

    json('delete --asset pump')
    json('remove-for-good --asset pump --yes')
    expect([stored(), secretsOn(bus)]).toEqual(['{}', []])
  },
)
