import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { fourStages } from '../support/histories.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'

test.runIf(process.platform === 'linux')(
  'the main job writes nothing in the home folder, and tries no connection',
  () => {
    const [folder, home] = [scratchFolder(), scratchFolder()]
    const [library, log] = [join(folder, 'offline.so'), join(folder, 'connections')]
    execFileSync('cc', ['-shared', '-fPIC', '-o', library, join(import.meta.dirname, 'offline.c')])
    writeFileSync(log, '')
    // Nothing is inherited: ONNX Runtime also keeps quiet where it sees that it is in CI.
    const env = {
      PATH: process.env.PATH,
      HOME: home,
      MILLWRIGHT_KEYRING: 'off',
      LD_PRELOAD: library,
      OFFLINE_LOG: log,
    }
    const { json } = commandLine(folder, env)
    fourStages().forEach(({ rms }, at) => writeRecording(folder, `records/${at + 1}.csv`, rms))

    json('import --asset pump --rate 12000 --interval 60 records')
    json('label --asset pump')
    json('train --asset pump --target level --method spectral')
    json('assess --asset pump --rate 12000 records/1.csv')
    json('report --asset pump --out pump.pdf')
    expect(readdirSync(home)).toEqual([])
    expect(readFileSync(log, 'utf8')).toBe('')

    // The same watch does see a connection, here to a port of this computer.
    const attempt = "require('node:net').connect(9, '127.0.0.1').on('error', () => {})"
    execFileSync(process.execPath, ['--eval', attempt], { env })
    expect(readFileSync(log, 'utf8')).toContain('connection')
  },
)
