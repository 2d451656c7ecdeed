import { statSync } from 'node:fs'
import { listFiles } from '../../formats/list-files.ts'
import { readFrames } from '../../formats/thermal/read-frames.ts'
import { findBoxFile, readBoxFile } from '../../formats/yolo.ts'
import { correctedFrameIds, frameBoxes } from '../../history/frame-boxes.ts'
import { loadFrame } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { exampleOf, type Example } from '../../learning/detector/lesson.ts'
import { naming, UserError } from '../../user-error.ts'
import type { Reading } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'

/** Each takes up to 110 kB while training. */
const MOST_PICTURES = 10_000

/** Other files are taken only if they have boxes, since folders hold notes and settings too. */
const PICTURE = /\.(jpe?g|png|bmp|tiff?)$/i
const ANNOTATION = /\.(txt|xml|json|npy)$/i

/** As YOLO has it, a picture without a file of boxes shows nothing to find. */
export function examplesInFolder(
  folder: string,
  reading: Reading,
  progress: TaskContext['progress'],
) {
  const remedy = 'Choose a folder of pictures, each with its boxes in a .txt file of the same name.'
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`There is no folder named ${folder}.`, remedy)
  }
  const pictures = listFiles([folder])
    .filter(({ path }) => !ANNOTATION.test(path))
    .map((listed) => ({ ...listed, boxFile: findBoxFile(listed.path) }))
    .filter(({ path, boxFile }) => boxFile || PICTURE.test(path))
  if (pictures.length > MOST_PICTURES) {
    throw new UserError(
      `${folder} holds more than ${MOST_PICTURES.toLocaleString('en')} pictures, which is the limit.`,
      'Train on a part of them.',
    )
  }
  const examples = pictures.map(({ file, path, boxFile }, index) => {
    progress({ stage: 'Reading pictures', share: index / pictures.length })
    const frame = naming(file, () => onlyFrame(path, reading))
    const boxes = boxFile ? naming(boxFile, () => readBoxFile(boxFile, frame)) : []
    return exampleOf({ frame, boxes })
  })
  if (examples.some(({ boxes }) => boxes.length > 0)) return examples
  throw new UserError(`${folder} holds no picture with a box.`, remedy)
}

function onlyFrame(path: string, reading: Reading) {
  const [first, second] = readFrames(path, reading)
  if (first && !second) return first.frame
  throw new UserError('It does not hold exactly one frame.', 'Save each frame as its own picture.')
}

export function correctedExamples(workspace: Workspace): Example[] {
  const ids = correctedFrameIds(workspace)
  if (ids.length === 0) {
    throw new UserError(
      'No frame has been corrected yet.',
      'Draw or correct the boxes on a few frames in the Thermal view, and train again.',
    )
  }
  return ids.map((id) =>
    exampleOf({ frame: loadFrame(workspace, id), boxes: frameBoxes(workspace, id) ?? [] }),
  )
}
