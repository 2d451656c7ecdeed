/* eslint-disable no-control-regex -- magic numbers are control characters */
import { basename } from 'node:path'
import { UserError } from '../user-error.ts'
import { openFile, type File } from './file.ts'
import { openMat } from './mat.ts'
import type { OpenedFile } from './recording.ts'
import { openText } from './text/open-text.ts'
import { timeInName } from './time.ts'
import { openWav } from './wav.ts'

const AS_TEXT = 'Export the waveform as CSV.'
const AS_MAT = "Save it again in MATLAB with save(name, '-v7'), or export it as CSV."

/** Matched against a file's first bytes, one character each. Any other file is read as text. */
const FORMATS: [RegExp, (file: File) => OpenedFile | Promise<OpenedFile>][] = [
  [/^(RIFF|RIFX|RF64|BW64).{4}WAVE/s, openWav],
  [/^.{124}(\0\x01IM|\x01\0MI)/s, openMat],
  [/^MATLAB 7\.3|^.{124}\0.IM|^\x89HDF/s, refuse('a MAT v7.3 or HDF5 file', AS_MAT)],
  [/^MATLAB 5\.0 MAT-file/, refuse('a MAT file with a damaged header', AS_MAT)],
  [/^([\0-4]\0\0\0.{8}.\0\0\0|\0\0..{9}\0\0\0.).{4}[A-Za-z]/s, refuse('a MAT v4 file', AS_MAT)],
  [/^TDS[mh]/, refuse('an NI TDMS file', AS_TEXT)],
  [/^ {4}-1 *\r?\n {3,5}\d+(b| *\r?\n(?! *[-+]?\d+\s))/, refuse('a Universal File (UFF)', AS_TEXT)],
  [/^LabVIEW Measurement/, refuse('a LabVIEW .lvm file', AS_TEXT)],
  [/^\x93NUMPY/, refuse('a NumPy .npy file', 'Save it as CSV, with numpy.savetxt.')],
  [
    /^PK\x03\x04|^\xd0\xcf\x11\xe0/,
    refuse('a workbook or zip archive', 'Save it as CSV, or unpack it.'),
  ],
  [/^(\xff\xd8\xff|\x89PNG|GIF8|II\*\0|MM\0\*|%PDF)/, refuse('a picture or PDF', AS_TEXT)],
]

export async function openRecording(path: string): Promise<OpenedFile> {
  const file = openFile(path)
  const opening = file.head.toString('latin1', 0, 256)
  const open = FORMATS.find(([magic]) => magic.test(opening))?.[1] ?? openText
  const opened = await open(file)
  return { ...opened, time: opened.time ?? timeInName(basename(path)) }
}

function refuse(what: string, remedy: string): () => never {
  return () => {
    throw new UserError(`This is ${what}, which Millwright does not read as a waveform.`, remedy)
  }
}
