import { Argument } from 'commander'
import type { Api } from '../../api/contract.ts'
import { UserError } from '../../user-error.ts'
import type { Define } from '../definer.ts'
import { numberOption, readingFrom, withReading, type ReadingOptions } from '../options.ts'
import { isoTime, lines, textTable } from '../text.ts'

type Status = Awaited<ReturnType<Api['detector']['status']>>

export function addDetectorCommands(define: Define): void {
  define<ReadingOptions & { epochs?: number; seed?: number }>({
    usage: 'detector',
    summary: 'train the thermal detector, show which is in use, or go back to the shipped one',
    configure: (command) =>
      withReading(command)
        .addArgument(new Argument('<action>').choices(['train', 'status', 'reset']))
        .argument('[folder]', 'pictures with YOLO boxes; without it, the corrected frames')
        .addOption(numberOption('--epochs <count>', 'how often each picture is shown'))
        .addOption(numberOption('--seed <number>', 'the same seed gives the same detector')),
    ifAbsent: (_, [action, folder]) =>
      folder ? 'create' : action === 'status' ? 'empty' : 'refuse',
    async run({ api, args: [action, folder], options }) {
      if (action !== 'train') {
        if (folder) throw new UserError(`"detector ${action}" takes no folder.`, 'Leave it out.')
        return describe(await (action === 'reset' ? api.detector.reset() : api.detector.status()))
      }
      const { epochs, seed } = options
      const reading = await readingFrom(options)
      const result = await api.detector.train({ folder, epochs, seed, reading })
      const { json, text } = describe(result)
      const bare = result.picturesWithoutBoxes
      const note = bare > 0 && `Pictures without a box, learned as showing nothing: ${bare}.`
      return { json, text: lines(text, note, `Training took ${result.seconds.toFixed(0)} s.`) }
    },
  })

  define<ReadingOptions>({
    usage: 'detect <files...>',
    summary: 'find machine parts and hot spots in thermal pictures, without storing them',
    configure: withReading,
    ifAbsent: () => 'empty',
    async run({ api, args: paths, options }) {
      const found = await api.detector.files({ paths, reading: await readingFrom(options) })
      const rows = found.results.flatMap(({ file, frame, regions }) => {
        const cells = regions.map(({ x, y, width, height, score }) => [
          ...[x, y, width, height].map(Math.round),
          score.toFixed(2),
        ])
        const nothing = Array<null>(5).fill(null)
        return (cells.length > 0 ? cells : [nothing]).map((row) => [file, frame, ...row])
      })
      const header = ['File', 'Frame', 'x (px)', 'y (px)', 'Width (px)', 'Height (px)', 'Score']
      return { json: found, text: textTable(header, rows), rejected: found.rejected }
    },
  })
}

function describe(status: Status) {
  const { training, correctedFrames } = status
  const source = training?.folder ?? 'corrected frames'
  return {
    json: { ...status, training: training && { ...training, time: isoTime(training.time) } },
    text: lines(
      training
        ? `The detector in use was trained on ${source} (pictures: ${training.pictures}, boxes: ${training.boxes}).`
        : 'The detector in use is the one that came with Millwright.',
      `Corrected frames: ${correctedFrames}.`,
    ),
  }
}
