import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { detectorDigest } from '../../history/detectors.ts'
import type { DetectorFiles } from '../../learning/detector/layout.ts'
import { UserError } from '../../user-error.ts'

const FOLDER = join('models', 'detector')

/** The sources, the bundles and a packed app all lie somewhere below the folder with `models/`. */
export function shippedPath(stage: keyof DetectorFiles): string {
  let root = import.meta.dirname
  while (!existsSync(join(root, FOLDER))) {
    if (root === dirname(root)) {
      throw new UserError('Millwright’s own detector is missing.', 'Install Millwright again.')
    }
    root = dirname(root)
  }
  return join(root, FOLDER, `${stage}.onnx`)
}

let shipped: { digest: string; files: DetectorFiles } | undefined

export function shippedDetector() {
  if (shipped) return shipped
  const files = {
    proposer: readFileSync(shippedPath('proposer')),
    head: readFileSync(shippedPath('head')),
  }
  return (shipped = { digest: detectorDigest(files), files })
}
