// The hot spots protocol: average precision at an IoU of 0.5 on `valid`, trained on `train`.
import { readFrames } from '../../src-main/formats/thermal/read-frames.ts'
import { findBoxFile, readBoxFile } from '../../src-main/formats/yolo.ts'
import { averagePrecision } from '../../src-main/learning/detector/precision.ts'
import { publicData } from '../support/public-data.ts'
import { openService } from '../support/service.ts'

/** `seconds` is the whole job's wall time, which should be 150 or less on two quiet cores. */
export async function evalHotSpots(seed = 1) {
  const { api, close } = openService()

  async function precision() {
    const { results } = await api.detector.files({ paths: [publicData('hot-spots', 'valid')] })
    const pictures = results.map(({ file, regions }) => {
      const [{ frame }] = readFrames(file, {})
      return { regions, boxes: readBoxFile(findBoxFile(file), frame) }
    })
    return averagePrecision(pictures)
  }

  const shipped = await precision()
  const started = performance.now()
  await api.detector.train({ folder: publicData('hot-spots', 'train'), seed })
  const seconds = (performance.now() - started) / 1000
  const trained = await precision()
  await close()
  return { shipped, trained, seconds }
}

if (import.meta.main) console.table([await evalHotSpots(Number(process.argv[2] ?? 1))])
