import { deepEqual, equal, match, ok } from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { isDeepStrictEqual } from 'node:util'
import { activeModels, readModelFile } from '../../src-main/history/models.ts'
import { stageBackup } from '../../src-main/history/restore.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { scratchFolder } from '../support/scratch.ts'
import { JOBS, prepare, workspaceOf } from './jobs.ts'

const LAUNCHER = join(import.meta.dirname, '../../bin/millwright.js')

/** In a process group of its own, so that a kill takes the command and its job together. */
async function millwright(folder, line, more = {}) {
  const env = { ...process.env, MILLWRIGHT_WORKSPACE: join(folder, 'plant'), ...more }
  const options = { cwd: folder, env, detached: true, stdio: ['ignore', 'ignore', 'pipe'] }
  const child = spawn(process.execPath, [LAUNCHER, ...line.split(' ')], options)
  const [[code, signal], said] = await Promise.all([once(child, 'close'), text(child.stderr)])
  return { code, signal, said }
}

async function succeed(folder, line, env) {
  const { code, said } = await millwright(folder, line, env)
  equal(code, 0, `${line}: ${said}`)
}

/** Opens the workspace, checks that it is sound, and gives what it holds. */
function contentOf(folder, job) {
  const workspace = openWorkspace(join(folder, workspaceOf(job)))
  const all = (query) => workspace.sql(query).raw().all()
  try {
    deepEqual(all('PRAGMA integrity_check'), [['ok']])
    deepEqual(all('PRAGMA foreign_key_check'), [])
    const records = all(`SELECT m.file, count(*), group_concat(hex(samples)) FROM measurements m
      LEFT JOIN waveforms w ON measurement_id = m.id
      LEFT JOIN waveform_samples ON waveform_id = w.id GROUP BY m.id`)
    return {
      measurements: records.map(
        ([file, count, samples]) => `${file} ${count} ${hash('md5', samples)}`,
      ),
      labels: all('SELECT * FROM labels ORDER BY measurement_id, field, origin'),
      models: activeModels(workspace, 1).map((model) =>
        hash('md5', readModelFile(workspace, model)),
      ),
    }
  } finally {
    workspace.close()
  }
}

/**
 * Gives a function that runs a job until `share` of its writes are done, brings about a fault, and
 * throws unless nothing acknowledged is lost, nothing is half done, and the job then runs to its end.
 */
export async function prepareTrials() {
  const [tools, template, folder] = [scratchFolder(), scratchFolder(), scratchFolder()]
  const [library, counter] = [join(tools, 'fault.so'), join(tools, 'counter')]
  execFileSync('cc', ['-shared', '-fPIC', '-o', library, join(import.meta.dirname, 'fault.c')])
  await prepare(template, (line) => succeed(template, line))

  function startOver(fault, at) {
    rmSync(folder, { recursive: true })
    cpSync(template, folder, { recursive: true })
    writeFileSync(counter, Buffer.alloc(4))
    return {
      ...{ LD_PRELOAD: library, FAULT_FOLDER: folder, FAULT_COUNTER: counter },
      ...{ FAULT: fault, FAULT_AT: at },
    }
  }

  const undisturbed = new Map()
  async function runUndisturbed(job, fault) {
    const key = `${job} ${fault === 'full'}`
    if (!undisturbed.has(key)) {
      startOver(fault, 0)
      const before = contentOf(folder, job)
      await succeed(folder, JOBS[job], startOver(fault === 'full' ? fault : 'kill', 2 ** 30))
      const writes = readFileSync(counter).readInt32LE()
      undisturbed.set(key, { before, after: contentOf(folder, job), writes })
    }
    return undisturbed.get(key)
  }

  return async (job, fault, share) => {
    const { before, after, writes } = await runUndisturbed(job, fault)
    const at = 1 + Math.floor(share * writes)
    const { code, signal, said } = await millwright(folder, JOBS[job], startOver(fault, at))
    if (fault !== 'kill' && code !== 0) {
      match(said, fault === 'full' ? /Free some disk space/ : /you (may read and|can) write/)
    }

    const left = contentOf(folder, job)
    if (code === 0) deepEqual(left, after)
    ok(left.measurements.length >= before.measurements.length)
    deepEqual(left.measurements, after.measurements.slice(0, left.measurements.length))
    for (const part of ['labels', 'models']) {
      ok(
        [before, after].some((whole) => isDeepStrictEqual(left[part], whole[part])),
        part,
      )
    }
    await stageBackup(scratchFolder(), join(folder, 'plant.mwbackup'), () => {})

    await succeed(folder, JOBS[job])
    deepEqual(contentOf(folder, job), after)
    deepEqual(globSync('**/*partial*', { cwd: folder }), [])
    return { interrupted: code !== 0, killed: signal === 'SIGKILL' }
  }
}
