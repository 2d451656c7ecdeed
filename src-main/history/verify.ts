import { onUserError } from '../user-error.ts'
import type { OnShare } from './backup-file.ts'
import { detectorDigest, storedDetector } from './detectors.ts'
import { loadPhotograph } from './frame-photographs.ts'
import { loadRecordedFrame } from './frames.ts'
import { loadSpectrum, loadWaveform } from './measurements.ts'
import { modelPath, readIntact } from './models.ts'
import { readPhotograph } from './photographs.ts'
import { readReport } from './reports.ts'
import type { Workspace } from './workspace.ts'

/** The ids of each kind of stored thing, and the reader that refuses a damaged one. */
const READERS: [ids: string, read: (workspace: Workspace, id: number) => unknown][] = [
  ['SELECT waveform_id FROM waveform_samples', loadWaveform],
  ['SELECT id FROM spectra', loadSpectrum],
  ['SELECT frame_id FROM frame_pixels', loadRecordedFrame],
  ['SELECT frame_id FROM frame_photographs', loadPhotograph],
  ['SELECT id FROM issued_reports', readReport],
  ['SELECT id FROM photographs', readPhotograph],
]

/** Reads all that can be checked, and gives a sentence for each thing that is damaged. */
export function findDamage(workspace: Workspace, onShare: OnShare): string[] {
  const column = <Value>(query: string) => workspace.sql<Value>(query).pluck().all()
  const lists = READERS.map(([ids]) => column<number>(ids))
  const total = lists.reduce((sum, { length }) => sum + length, 0)
  const damage: string[] = []
  let done = 0
  for (const [at, [, read]] of READERS.entries()) {
    for (const id of lists[at]) {
      onShare(done++ / total)
      onUserError(
        () => read(workspace, id),
        ({ reason }) => damage.push(reason),
      )
    }
  }
  for (const digest of column<string>('SELECT DISTINCT digest FROM models')) {
    const path = modelPath(workspace, digest)
    if (!readIntact(path, digest)) damage.push(`The model file ${path} is missing or damaged.`)
  }
  for (const digest of column<string>('SELECT digest FROM detectors')) {
    const isIntact = detectorDigest(storedDetector(workspace, digest)!) === digest
    if (!isIntact) damage.push('A trained detector is damaged.')
  }
  return damage
}
