import { textBlocks, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { StatedRate } from '../log/slow-waveform.ts'
import type { Opened } from '../recording.ts'
import { checkLastNumber } from './lost-rows.ts'
import { openAnyTable } from './open-table.ts'

export function openText(file: File, rate: StatedRate): Opened {
  checkLimit(file.size, 'bytes of text')
  const [opening = ''] = textBlocks(file)
  return openAnyTable(
    {
      format: 'Delimited text',
      blocks: () => (file.size === file.head.length ? [opening] : textBlocks(file)),
      length: file.size,
      checkEnd: (kind) => checkLastNumber(file, kind),
    },
    rate,
  )
}
