import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { scratchFolder } from '../scratch.ts'

export const hasGnomeKeyring = ['dbus-daemon', 'gnome-keyring-daemon'].every(
  (program) => !spawnSync(program, ['--version']).error,
)

/** A session bus of the test's own, which starts no service by itself. `env` leads only there. */
export async function startBus() {
  const home = scratchFolder()
  const address = `unix:path=${join(home, 'bus')}`
  const rules = '<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>'
  writeFileSync(
    join(home, 'bus.conf'),
    `<busconfig><listen>${address}</listen><policy context="default">${rules}</policy></busconfig>`,
  )
  const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home }
  env.DBUS_SESSION_BUS_ADDRESS = address
  function start(program, args) {
    const child = spawn(program, args, { env, cwd: home, stdio: ['pipe', 'pipe', 'ignore'] })
    onTestFinished(() => void child.kill())
    return child
  }
  await once(start('dbus-daemon', ['--config-file=bus.conf', '--print-address']).stdout, 'data')
  return {
    env,
    /** A real GNOME Keyring, new and unlocked. It takes a moment to answer. */
    startKeyring: () =>
      start('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets']).stdin.end(
        'test',
      ),
  }
}
