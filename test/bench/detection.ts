import { generateScene } from '../../src-main/acquisition/scenes/scene.ts'
import { loadDetector } from '../../src-main/learning/detector/detect.ts'
import { median, range } from '../../src-main/signal/statistics.ts'
import { shippedDetector } from '../../src-main/workflows/detector/shipped.ts'
import { resized } from '../support/scenes.ts'

const SCENES = 60

/** From a frame's counts or colours to its regions. The target is 25 a second at 256×192. */
export async function benchDetection() {
  const detector = await loadDetector(shippedDetector().files)
  const jobs = [
    ['Regions from eight looks, as on the screens', detector.examine, 256, 192],
    ['Regions and embedding from one look', detector.detect, 256, 192],
    ['Regions and embedding from one look', detector.detect, 160, 120],
  ]
  const rows = []
  for (const [job, run, width, height] of jobs) {
    const frames = range(SCENES).map((seed) => resized(generateScene(seed).frame, width, height))
    const times = []
    for (const frame of frames) {
      const started = performance.now()
      await run(frame)
      times.push(performance.now() - started)
    }
    const ms = Number(median(times).toFixed(2))
    rows.push({ job, frame: `${width}×${height}`, ms, framesASecond: Math.round(1000 / ms) })
  }
  detector.dispose()
  return rows
}
