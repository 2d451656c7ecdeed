import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import mqtt from 'mqtt'
import { scratchFolder } from '../scratch.ts'

// Debian keeps the broker where only root's path looks.
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` }

export const hasMosquitto = !spawnSync('mosquitto', ['-h'], { env }).error
if (!hasMosquitto) console.warn('Skipping the MQTT tests: install mosquitto to run them.')

export const LOGIN = { username: 'plant', password: 'c0rrect h@rse' }

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** A real Mosquitto on loopback, whose sessions outlast a restart. `secure` wants TLS and LOGIN. */
export async function startBroker({ secure = false } = {}) {
  const folder = scratchFolder()
  const port = await freePort()
  const [config, caFile, key, passwords] = ['conf', 'crt', 'key', 'passwords'].map((name) =>
    join(folder, name),
  )
  const lines = [
    `user ${userInfo().username}`,
    'persistence true',
    `persistence_location ${folder}/`,
  ]
  lines.push(`listener ${port} 127.0.0.1`, `allow_anonymous ${!secure}`)
  if (secure) {
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1'
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', caFile], {
      stdio: 'pipe',
    })
    execFileSync('mosquitto_passwd', ['-c', '-b', passwords, LOGIN.username, LOGIN.password])
    lines.push(`certfile ${caFile}`, `keyfile ${key}`, `password_file ${passwords}`)
  }
  writeFileSync(config, `${lines.join('\n')}\n`)
  const url = `${secure ? 'mqtts' : 'mqtt'}://127.0.0.1:${port}`
  let child

  const broker = {
    url,
    caFile,
    start: () =>
      new Promise((resolve, reject) => {
        child = spawn('mosquitto', ['-c', config], { env, stdio: ['ignore', 'ignore', 'pipe'] })
        let log = ''
        child.stderr.on('data', (text) => / running/.test((log += text)) && resolve())
        child.once('exit', () => reject(new Error(log)))
      }),
    freeze: () => child.kill('SIGSTOP'),
    async stop() {
      if (process.platform !== 'win32') child.kill('SIGCONT')
      if (child.kill()) await once(child, 'exit')
    },
    async connect(options = {}, onMessage = () => {}) {
      const login = secure && { ...LOGIN, ca: readFileSync(caFile) }
      const client = mqtt.connect(url, { reconnectPeriod: 0, ...login, ...options })
      await once(client.on('message', onMessage), 'connect')
      return client
    },
    async publish(topic, ...messages) {
      const client = await broker.connect()
      for (const message of messages) {
        const text = typeof message === 'string' ? message : JSON.stringify(message)
        await client.publishAsync(topic, text, { qos: 1 })
      }
      await client.endAsync()
    },
  }
  await broker.start()
  return broker
}
