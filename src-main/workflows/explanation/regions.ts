import { framesOfMeasurement, loadFrame } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { embeddedRegions } from '../../learning/detector/detect.ts'
import type { Camera } from '../../learning/model-card.ts'
import { openDetector } from '../detector/detectors.ts'
import { thermogramOf } from '../../signal/radiometry.ts'
import { measureBoxes, packThermogram } from '../thermal/frame-view.ts'

/**
 * Each camera's frame with the regions that a model reads. They come from the model's own detector
 * and its single look, so they can differ from those in the Thermal view.
 */
export async function seenRegions(workspace: Workspace, measurementId: number, cameras: Camera[]) {
  const frames = framesOfMeasurement(workspace, measurementId)
  const seen = []
  for (const { name, settings } of cameras) {
    const { id } = frames.find(({ sensor }) => sensor === name)!
    const frame = loadFrame(workspace, id)
    const detector = await openDetector(workspace, settings.detector)
    const regions = embeddedRegions((await detector.detect(frame)).regions)
    detector.dispose()
    const figures = measureBoxes(workspace, id, regions)
    seen.push({
      sensor: name,
      detector: settings.detector,
      regions: regions.map((region, at) => ({ ...region, maxC: figures[at]?.maxC ?? null })),
      picture: packThermogram(thermogramOf(frame)),
    })
  }
  return seen
}
