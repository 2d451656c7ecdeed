import { elapsed, fileName, shortMoment, whole } from '../wording.ts'
import type { Browsing, Title } from './types.ts'

/** A time that came from a stated interval is told as time elapsed, and never as a date. */
export function shortWhen({ time, spaced }: Title, { first }: Browsing): string | null {
  if (time === null || (spaced && first.time === null)) return null
  return spaced ? `+${elapsed(time - first.time!) || '0 s'}` : shortMoment(time)
}

export const titleText = (title: Title, browsing: Browsing) =>
  [whole(title.number), shortWhen(title, browsing), fileName(title.file)]
    .filter(Boolean)
    .join(' · ')
