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

type Content = FileContent<{ length: number; rateHz: number }>

/**
 * Judges each recording against most of those that come with it, for what it cannot show alone. A
 * manifest vouches for its files.
 */
export function createOddFileCheck({ paths = [], base, manifest, reading }: Sources) {
  const files = manifest ? [] : listFiles(paths, base)
  const placeOf = ({ path }: ListedFile) => `${dirname(path)} ${extname(path)}`
  const folders = Map.groupBy(files, placeOf)
  const open = (file: ListedFile) => openRecording(file, reading)

  const usualWidth = remembering(async () => {
    const widths = await ask(spread(files, ASKED.width), async (file) => {
      const opened = await open(file)
      return opened && shapeOf(opened).unnamedColumns
    })
    return commonest(widths)
  })

  const askedOf = remembering((place) => {
    const asked = spread(folders.get(place) ?? [], ASKED.length)
    const sizes = asked.map(({ path }) => sizeOf(path)).sort((a, b) => a - b)
    return { asked, usualBytes: sizes[sizes.length >> 1] }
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

  const extents = new Map<string, ReturnType<typeof extentsOf>>()

  function extentsOf(asked: ListedFile[], { textHeader, firstSource }: Content) {
    return ask(asked, async (file) => {
      const opened = await open(file)
      if (!opened || shapeOf(opened).textHeader !== textHeader) return null
      const wanted = opened.headings.filter(({ source }) => source === firstSource)
      const [extent] = await scanChannels(opened, wanted, statedRate(reading), () => {})
      return { ...extent, isClosed: endsWithLineBreak(file.path) }
    })
  }

  /** Text does not say how long it should be, and what is left of a cut number is still a number. */
  async function checkEnd(file: ListedFile, content: Content) {
    const { asked, usualBytes } = askedOf(placeOf(file))
    if (content.textHeader === null || asked.length < 3) return
    const isClosed = endsWithLineBreak(file.path)
    const isFullSize = sizeOf(file.path) > LARGE_FILES.smaller * usualBytes
    if (usualBytes > LARGE_FILES.bytes && isFullSize && isClosed) return
    const key = `${placeOf(file)} ${content.textHeader}`
    if (!extents.has(key)) extents.set(key, extentsOf(asked, content))
    const [{ length, rateHz }] = content.waveforms
    const others = (await extents.get(key)!).filter(
      ({ path, value }) => path !== file.path && isSimilarRate(value.rateHz!, rateHz),
    )
    const areMost = (some: unknown[]) => 2 * some.length > others.length + 1
    const usual = commonest(others.map((one) => ({ ...one, value: one.value.length })))
    const remedy = `Export or copy it again. If it is whole, ${ON_ITS_OWN}`
    if (areMost(usual) && length < usual[0].value) {
      throw new UserError(
        `The file seems cut off: it has ${length} samples, where most of its folder have ${usual[0].value}.`,
        remedy,
      )
    }
    if (!isClosed && areMost(others.filter(({ value }) => value.isClosed))) {
      throw new UserError(
        'The file seems cut off: it ends within a line, unlike most of its folder.',
        remedy,
      )
    }
  }

  return async (file: ListedFile, content: Content): Promise<void> => {
    await checkWidth(content)
    await checkEnd(file, content)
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
async function ask<Value>(files: ListedFile[], read: (file: ListedFile) => Promise<Value | null>) {
  const answers: (ListedFile & { value: Value })[] = []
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
