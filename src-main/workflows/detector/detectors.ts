import {
  activeDetector,
  detectorDigest,
  storedDetector,
  storePinned,
} from '../../history/detectors.ts'
import { correctedFrameIds } from '../../history/frame-boxes.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Detector } from '../../learning/detector/detect.ts'
import type { DetectorFiles } from '../../learning/detector/layout.ts'
import { UserError } from '../../user-error.ts'
import { shippedDetector } from './shipped.ts'

export function activeDetectorDigest(workspace: Workspace): string {
  return activeDetector(workspace)?.digest ?? shippedDetector().digest
}

/**
 * Keeps a detector in the workspace for ever, through retraining and upgrades. Call it before
 * making a model's inputs with that detector.
 */
export function pinDetector(workspace: Workspace, digest: string): void {
  storePinned(workspace, detectorFiles(workspace, digest))
}

export async function openDetector(workspace: Workspace, digest: string): Promise<Detector> {
  const files = detectorFiles(workspace, digest)
  const { loadDetector } = await import('../../learning/detector/detect.ts')
  return loadDetector(files)
}

export function detectorFiles(workspace: Workspace, digest: string): DetectorFiles {
  const stored = storedDetector(workspace, digest)
  if (stored && detectorDigest(stored) === digest) return stored
  if (digest === shippedDetector().digest) return shippedDetector().files
  throw new UserError(
    'The detector that this needs is missing from the workspace, or damaged.',
    'Go back to the detector that came with Millwright, and train again.',
  )
}

export function detectorStatus(workspace: Workspace) {
  const training = activeDetector(workspace)?.training ?? null
  return {
    digest: activeDetectorDigest(workspace),
    shipped: training === null,
    training,
    correctedFrames: correctedFrameIds(workspace).length,
  }
}
