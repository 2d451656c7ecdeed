import { dirname, extname } from 'node:path'
import { endsWithLineBreak, sizeOf } from '../../formats/file.ts'
import { listFiles, type ListedFile } from '../../formats/list-files.ts'
import { scanChannels } from '../../formats/load-channels.ts'
import { openNumbers } from '../../formats/read-recording.ts'
import { shapeOf, statedRate, type FileContent } from '../../formats/reading.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { isSimilarRate, type Reading } from '../../vocabulary.ts'
import type { Sources } from './plan.ts'

/** So many files stand for the rest. Their width shows at once, but their length takes reading. */
const ASKED = { width: 15, length: 7 }
/** Beyond this, files are read twice only for the sake of one that is clearly smaller. */
const LARGE_FILES = { bytes: 4e6, smaller: 0.99 }
/** Steps of this share spread evenly, and fall in with no pattern of names. */
const GOLDEN_SHARE = 0.618034

const ON_ITS_OWN = 'import it on its own.'

type Content = FileContent<{ sensor: string; length: number; rateHz: number }>

/**
 * Judges each recording against most of those that come with it, for what it cannot show alone. A
 * manifest vouches for its files.
 */
export function createOddFileCheck({ paths = [], base, manifest, reading }: Sources) {
  const files = manifest ? [] : listFiles(paths, base)
  const open = (file: ListedFile) => openRecording(file, reading)

  const usualWidth = remembering(async () => {
    const widths = await ask(spread(files, ASKED.width), async (file) => {
      const opened = await open(file)
      return opened && shapeOf(opened).unnamedColumns
    })
    return commonest(widths)
  })

  /** A folder may hold other logs too, in which the same column number means something else. */
  async function checkWidth({ unnamedColumns }: Content) {
    const [usual] = unnamedColumns && files.length > 1 ? await usualWidth('') : []
    if (!usual || usual.value === unnamedColumns) return
    throw new UserError(
      `It has no header and ${unnamedColumns} columns, where ${usual.file} has ${usual.value}, so it may hold something else.`,
      `If it is a recording of the same kind, ${ON_ITS_OWN}`,
    )
  }

  const checkEnd = createEndCheck(files, {
    peers: 'its folder',
    placeOf: ({ path }) => `${dirname(path)} ${extname(path)}`,
    readingOf: () => reading,
  })
  return async (file: ListedFile, content: Content): Promise<void> => {
    await checkWidth(content)
    await checkEnd(file, content)
  }
}

export type OddFileCheck = ReturnType<typeof createOddFileCheck>

interface Likeness<File> {
  /** What the others are called, after "most of". */
  peers: string
  /** The same for files that should be of one length. */
  placeOf(file: File): string
  readingOf(file: File): Reading
  /** Earlier records that have a say too. */
  storedOf?(file: File, content: Content): { length: number; rateHz: number }[]
}

/** Text does not say how long it should be, and what is left of a cut number is still a number. */
export function createEndCheck<File extends ListedFile>(files: File[], likeness: Likeness<File>) {
  const { peers, placeOf, readingOf, storedOf } = likeness
  const places = Map.groupBy(files, placeOf)
  const askedOf = remembering((place) => {
    const asked = spread(places.get(place) ?? [], ASKED.length)
    const sizes = asked.map(({ path }) => sizeOf(path)).sort((a, b) => a - b)
    return { asked, usualBytes: sizes[sizes.length >> 1] }
  })
  const extents = new Map<string, ReturnType<typeof extentsOf>>()

  function extentsOf(asked: File[], { textHeader, firstSource }: Content) {
    return ask(asked, async (file) => {
      const reading = readingOf(file)
      const opened = await openRecording(file, reading)
      if (!opened || shapeOf(opened).textHeader !== textHeader) return null
      const wanted = opened.headings.filter(({ source }) => source === firstSource)
      const [extent] = await scanChannels(opened, wanted, statedRate(reading), () => {})
      return { ...extent, isClosed: endsWithLineBreak(file.path) }
    })
  }

  return async (file: File, content: Content): Promise<void> => {
    if (content.textHeader === null) return
    const { asked, usualBytes } = askedOf(placeOf(file))
    const [{ length, rateHz }] = content.waveforms
    const stored =
      storedOf?.(file, content).filter((one) => isSimilarRate(one.rateHz, rateHz)) ?? []
    if (asked.length + stored.length < 3) return
    const isClosed = endsWithLineBreak(file.path)
    const isFullSize = stored.length === 0 && sizeOf(file.path) > LARGE_FILES.smaller * usualBytes
    if (usualBytes > LARGE_FILES.bytes && isFullSize && isClosed) return
    const key = `${placeOf(file)} ${content.textHeader}`
    if (!extents.has(key)) extents.set(key, extentsOf(asked, content))
    const others = (await extents.get(key)!)
      .filter(({ path, value }) => path !== file.path && isSimilarRate(value.rateHz!, rateHz))
      .map(({ value }) => value)
    const areMost = (some: unknown[], all: unknown[]) => 2 * some.length > all.length + 1
    const lengths = [...others, ...stored].map((one) => ({ value: one.length }))
    const usual = commonest(lengths)
    const remedy = `Export or copy it again. If it is whole, ${ON_ITS_OWN}`
    if (areMost(usual, lengths) && length < usual[0].value) {
      throw new UserError(
        `The file seems cut off: it has ${length} samples, where most of ${peers} have ${usual[0].value}.`,
        remedy,
      )
    }
    const closed = others.filter((one) => one.isClosed)
    if (!isClosed && areMost(closed, others)) {
      throw new UserError(
        `The file seems cut off: it ends within a line, unlike most of ${peers}.`,
        remedy,
      )
    }
  }
}

/** The first of these files that has the channels that most of them have. Large ones have no say. */
export async function typicalFile(files: ListedFile[], reading: Reading) {
  const asked = spread(files, ASKED.length).filter(({ path }) => sizeOf(path) < LARGE_FILES.bytes)
  const layouts = await ask(asked, async (file) => {
    const opened = await openRecording(file, reading)
    return opened && opened.headings.map(({ name }) => name).join()
  })
  const usual = commonest(layouts)
  return 2 * usual.length > asked.length ? usual[0].path : undefined
}

async function openRecording({ path }: ListedFile, reading: Reading) {
  const opened = await openNumbers(path, reading.dateOrder, reading)
  return 'recording' in opened ? opened.recording : null
}

/** What each file answers. One that cannot be read has no say. */
async function ask<File extends ListedFile, Value>(
  files: File[],
  read: (file: File) => Promise<Value | null>,
) {
  const answers: (File & { value: Value })[] = []
  for (const file of files) {
    const value = await onUserError(
      () => read(file),
      () => null,
    )
    if (value !== null) answers.push({ ...file, value })
  }
  return answers
}

/** Those that give the commonest answer. Of two that tie, the earlier. */
function commonest<Answer extends { value: unknown }>(answers: Answer[]): Answer[] {
  const groups = [...Map.groupBy(answers, ({ value }) => value).values()]
  return groups.sort((a, b) => b.length - a.length)[0] ?? []
}

function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= 2 * count) return items
  const places = Array.from({ length: count }, (_, at) => (at * GOLDEN_SHARE) % 1)
  return places.map((share) => items[Math.floor(share * items.length)])
}

function remembering<Value>(find: (key: string) => Value) {
  const known = new Map<string, Value>()
  return (key: string) => known.get(key) ?? known.set(key, find(key)).get(key)!
}
