import type { Scaling } from '../vocabulary.ts'
import { splitLabel, type Label } from './text/labels.ts'
import { isUnit } from './units.ts'

/** The longer spellings come first, since "peak-to-peak" holds "peak". */
const SPELLINGS: [Scaling, string][] = [
  ['peak-to-peak', '(peak|pk|p)[-_ ]?(to|2)?[-_ ]?(peak|pk|p)|spitze-spitze'],
  ['peak', '((0|zero)[-_ ]?(to)?[-_ ]?)?(peak|pk)|0-p|spitze(nwert)?'],
  ['rms', 'r\\.?m\\.?s\\.?|eff(ektiv(wert)?)?'],
]

/** A word of its own, or run on to a unit as in "gRMS", or to a name as in "AccelPeak". */
const wordsOf = (text: string) =>
  text.replace(/(?<=(^|[^a-z])m?g|\/s[2²]?)(?=rms|pk)/gi, ' ').replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
// A tag such as "PP-101" names a pump.
const asWord = (spelling: string) => `(?<![\\p{L}\\d])(${spelling})(?!\\p{L}|-?\\d)`
const PATTERNS = SPELLINGS.map(([scaling, text]) => [scaling, RegExp(asWord(text), 'iu')] as const)
const ANY = RegExp(`[-_, ]*${asWord(SPELLINGS.map(([, text]) => text).join('|'))}[-_, ]*`, 'iu')

/** Whether text says that an amplitude is an RMS, a peak or from peak to peak. */
export function scalingIn(text: string): Scaling | null {
  const words = wordsOf(text)
  return PATTERNS.find(([, pattern]) => pattern.test(words))?.[0] ?? null
}

export const withoutScaling = (text: string) =>
  scalingIn(text) ? wordsOf(text).replace(ANY, ' ').trim() : text

/** Takes the scaling out of a label such as "X (mm/s RMS)", "X (g) peak" or "RMS X [mm/s]". */
export function splitScaledLabel(label: Label): Label & { scaling: Scaling | null } {
  const scaling = scalingIn(label.unit ?? '') ?? scalingIn(label.name)
  if (!scaling || isUnit(label.unit ?? '')) return { ...label, scaling }
  const unit = withoutScaling(label.unit ?? '')
  const bare = splitLabel(label.name)
  if (isUnit(unit))
    return { name: bare.unit === label.unit ? bare.name : label.name, unit, scaling }
  const inName = splitLabel(withoutScaling(bare.name))
  return { ...(isUnit(inName.unit ?? '') ? inName : label), scaling }
}
