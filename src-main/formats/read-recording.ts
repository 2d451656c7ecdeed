/* eslint-disable no-control-regex -- magic numbers are control characters */
import { UserError } from '../user-error.ts'
import type { DateOrder } from '../vocabulary.ts'
import { openCollector } from './collector/open-collector.ts'
import { isCollectorFile } from './collector/split-records.ts'
import { settleTime } from './file-time.ts'
import { openFile, type File } from './file.ts'
import type { StatedRate } from './log/slow-waveform.ts'
import type { Opened, OpenedFile } from './recording.ts'
import type { OpenedSpectra } from './spectrum.ts'
import { openText } from './text/open-text.ts'

const AS_TEXT = 'Export the waveform as CSV.'
const AS_MAT = "Save it again in MATLAB with save(name, '-v7'), or export it as CSV."

type Opener = (file: File, rate: StatedRate) => OpenedFile | Opened | Promise<OpenedFile | Opened>

/** MAT v4 has no magic: a type code, two sides, a flag and a short name's length, then the name. */
const MAT_4 =
  /^([\0-4]\0\0\0.{8}[\0\x01]\0\0\0.\0\0\0|\0\0[\x03\x04].{9}\0\0\0[\0\x01]\0\0\0.)[A-Za-z_]/s
/** A column of whole numbers may also start with -1, but goes on with another number. */
const UFF =
  /^(\xef\xbb\xbf)?[\r\n]* {4}-1 *(\r\n?|\n) {2,5}\d+(b| *(\r?\n|\r(?!\n))(?! *[-+]?\d+ *[\r\n]+ *[-+]?\d+\s*[\r\n]))/

/** Matched against a file's first bytes, one character each. Any other file is read as text. */
const FORMATS: [RegExp, Opener][] = [
  [
    /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s,
    async (file) => (await import('./wav/open-wav.ts')).openWav(file),
  ],
  [
    /^.{124}(\0\x01IM|\x01\0MI)/s,
    async (file) => (await import('./mat/version-5.ts')).openMat5(file),
  ],
  [
    /^MATLAB 7\.3|^.{124}\0\x02IM/s,
    async (file) => (await import('./mat/version-7-3.ts')).openMat73(file),
  ],
  [MAT_4, async (file) => (await import('./mat/version-4.ts')).openMat4(file)],
  [/^TDSm/, async (file) => (await import('./tdms/open-tdms.ts')).openTdms(file)],
  [UFF, async (file) => (await import('./uff/open-uff.ts')).openUff(file)],
  [/^\x93NUMPY/, async (file) => (await import('./npy.ts')).openNpy(file)],
  [
    /^(\xef\xbb\xbf)?LabVIEW Measurement/,
    async (file) => (await import('./lvm/open-lvm.ts')).openLvm(file),
  ],
  [/^PK\x03\x04/, async (file, rate) => (await import('./xlsx/open-xlsx.ts')).openXlsx(file, rate)],
  [/^MATLAB 5\.0 MAT-file/, refuse('a MAT file with a damaged header', AS_MAT)],
  [/^\x89HDF/, refuse('an HDF5 file other than a MAT file', AS_MAT)],
  [/^TDSh/, refuse('the index of a TDMS file', 'Choose the .tdms file beside it.')],
  [
    /^\xd0\xcf\x11\xe0/,
    refuse('an old or password-protected Office file', 'Save it as xlsx or CSV, with no password.'),
  ],
  [/^(\xff\xd8\xff|\x89PNG|GIF8|II\*\0|MM\0\*|%PDF)/, refuse('a picture or PDF', AS_TEXT)],
]

export async function openNumbers(
  path: string,
  dateOrder?: DateOrder,
  stated: StatedRate & { record?: number } = {},
): Promise<Opened> {
  const file = openFile(path)
  const opening = file.head.toString('latin1', 0, 256)
  const open = FORMATS.find(([magic]) => magic.test(opening))?.[1]
  const opened = await (!open && isCollectorFile(path)
    ? openCollector(file, stated.record, dateOrder)
    : (open ?? openText)(file, stated))
  const dated = <Held extends OpenedFile | OpenedSpectra>(held: Held) => ({
    ...held,
    ...settleTime(held, path, dateOrder),
  })
  if ('log' in opened) return opened
  if ('spectra' in opened) return { spectra: dated(opened.spectra) }
  return { recording: dated('recording' in opened ? opened.recording : opened) }
}

/** For work that only a waveform will do for. */
export async function openRecording(
  path: string,
  dateOrder?: DateOrder,
  rateHz?: number,
): Promise<OpenedFile> {
  const opened = await openNumbers(path, dateOrder, { rateHz, isOwnRate: true })
  if ('recording' in opened) return opened.recording
  throw new UserError(
    `This is ${'log' in opened ? 'a log of overall values' : 'a spectrum'}, not a waveform.`,
    'Import it, or export the time waveform instead.',
  )
}

function refuse(what: string, remedy: string): () => never {
  return () => {
    throw new UserError(`This is ${what}, which Millwright does not read as a waveform.`, remedy)
  }
}
