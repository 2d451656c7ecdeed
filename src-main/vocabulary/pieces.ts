/** What a measurement that was cut from a longer recording is called: "shift.tdms (10–20 s)". */
export const pieceName = (file: string, fromMs: number, toMs: number) =>
  `${file} (${Math.round(fromMs) / 1000}–${Math.round(toMs) / 1000} s)`

/** The recording that a name is of, and where in it. A whole recording has no `toMs`. */
export function pieceOf(name: string): { file: string; fromMs: number; toMs: number | null } {
  const [, file, from, to] = /^(.*) \(([\d.]+)–([\d.]+) s\)$/s.exec(name) ?? []
  if (file === undefined) return { file: name, fromMs: 0, toMs: null }
  return { file, fromMs: Math.round(1000 * Number(from)), toMs: Math.round(1000 * Number(to)) }
}

/** A sequence's frames and a recording's pieces belong to its file. */
export const fileOf = (name: string | null) =>
  pieceOf(name ?? '').file.replace(/ \(frame \d+\)$/, '')
