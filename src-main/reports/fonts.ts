import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { create, type Font } from 'fontkit'
import pdfmake from 'pdfmake'
import { UserError } from '../user-error.ts'

const { Roboto } = createRequire(import.meta.url)('pdfmake/fonts/Roboto.js') as {
  Roboto: { normal: string; bold: string }
}
const CHINESE_FILE = join('resources', 'fonts', 'NotoSansSC-Regular.ttf.gz')

pdfmake.setFonts({ Roboto })
pdfmake.setUrlAccessPolicy(() => false)
pdfmake.setLocalAccessPolicy((path) => Object.values(Roboto).includes(path))

const usual = create(readFileSync(Roboto.normal)) as Font
let chinese: Font | undefined

/** The sources, the bundles and a packed app all lie somewhere below the folder with `resources/`. */
function chinesePath(folder = import.meta.dirname): string {
  if (existsSync(join(folder, CHINESE_FILE))) return join(folder, CHINESE_FILE)
  if (folder !== dirname(folder)) return chinesePath(dirname(folder))
  throw new UserError('Millwright’s Chinese font is missing.', 'Install Millwright again.')
}

/** It takes 10 MB, so it waits for a text that needs it. Its one weight serves for bold too. */
function loadChinese(): Font {
  const bytes = gunzipSync(readFileSync(chinesePath()))
  pdfmake.addFonts({ Chinese: { normal: bytes, bold: bytes } })
  return create(bytes) as Font
}

export interface Run {
  text: string
  font: 'Roboto' | 'Chinese'
}

function runOf(character: string): Run {
  const code = character.codePointAt(0)!
  if (character === '\n' || usual.hasGlyphForCodePoint(code)) {
    return { text: character, font: 'Roboto' }
  }
  chinese ??= loadChinese()
  return chinese.hasGlyphForCodePoint(code)
    ? { text: character, font: 'Chinese' }
    : { text: '\ufffd', font: 'Roboto' }
}

/** The text in stretches of one font. A character that no font has is shown as missing. */
export function fontRuns(text: string): Run[] {
  const plain = text
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[^\S\n\u00a0\u3000]/g, ' ')
    .replace(/(?!\n)[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, '')
  const runs: Run[] = []
  for (const character of plain) {
    const run = runOf(character)
    if (runs.at(-1)?.font === run.font) runs.at(-1)!.text += run.text
    else runs.push(run)
  }
  return runs
}
