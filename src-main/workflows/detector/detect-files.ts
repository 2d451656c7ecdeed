import { isFrameFile, readFrames } from '../../formats/thermal/read-frames.ts'
import type { Reading, Region } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { orReject, planMeasurements } from '../import/plan.ts'
import { regionsIn } from './regions.ts'

/** One result for each frame. `frame` counts from 1 within its file. */
export async function detectFiles(
  context: TaskContext,
  input: { paths: string[]; reading: Reading },
) {
  const { planned, rejected } = await planMeasurements(input)
  const { workspace, progress } = context
  const results: { file: string; frame: number; regions: Region[] }[] = []
  const pictures = planned.filter(
    ([{ file, path }]) => input.paths.includes(file) || !isBoxFile(path),
  )
  for (const [index, rows] of pictures.entries()) {
    progress({ stage: 'Finding regions', share: index / pictures.length })
    const [{ file, path }] = rows
    await orReject(rows, rejected, async () => {
      let count = 0
      for (const { frame } of readFrames(path, input.reading)) {
        results.push({ file, frame: ++count, regions: await regionsIn(workspace, frame) })
      }
    })
  }
  return { results, rejected }
}

/** A folder that was made for training holds these among its pictures. */
const isBoxFile = (path: string) => /\.txt$/i.test(path) && !isFrameFile(path, {})
