// The hot spots protocol: average precision at an IoU of 0.5 on `valid`, trained on `train`.
import { readFrames } from '../../src-main/formats/thermal/read-frames.ts'
import { findBoxFile, readBoxFile } from '../../src-main/formats/yolo.ts'
import { averagePrecision } from '../../src-main/learning/detector/precision.ts'
import { publicData } from '../support/public-data.ts'
import { openService } from '../support/service.ts'

export async function evalHotSpots(record, { seed }) {
  const { api, close } = openService()

  async function precision() {
    const { results } = await api.detector.files({ paths: [publicData('hot-spots', 'valid')] })
    const pictures = results.map(({ file, regions }) => {
      const [{ frame }] = readFrames(file, {})
      return { regions, boxes: readBoxFile(findBoxFile(file), frame) }
    })
    return averagePrecision(pictures)
  }

  record('hot spots: AP of the shipped detector', await precision())
  const started = performance.now()
  await api.detector.train({ folder: publicData('hot-spots', 'train'), seed })
  record('hot spots: training (s)', (performance.now() - started) / 1000)
  record('hot spots: AP after training', await precision(), 0.8)
  await close()
}
