import { isFrameFile, readFrames } from '../../formats/thermal/read-frames.ts'
import { thumbnailOf } from '../../formats/thumbnail.ts'
import type { ManifestRow } from '../../formats/manifest.ts'
import { listRules } from '../../history/inbox.ts'
import { frameStatistics } from '../../signal/radiometry.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { planMeasurements, type Rejection, type Sources } from '../import/plan.ts'
import { firstFrame } from '../import/read-planned.ts'
import { parsePattern, type Match, type Matcher, type Pattern } from '../inbox/match.ts'
import { plantMatcher } from '../inbox/plant-matcher.ts'
import type { TaskContext } from '../jobs/job.ts'
import { decodedPhotograph } from '../thermal/photograph.ts'
import { likenessFinder } from './likeness.ts'
import { rivalsAmong, rivalsText } from './rivals.ts'
import { areOtherScenes } from './separate-views.ts'

/** A long day's survey. Their thumbnails all cross to the screen at once. */
const MOST_PICTURES = 1000

export interface SortRequest extends Sources {
  /** Such as {asset}/{viewpoint}_*. By default the remembered ones. A manifest's columns go first. */
  pattern?: string
  /** For the pictures of which nothing else says so. The asset need not exist yet. */
  asset?: string
  viewpoint?: string
  /** An asset that has viewpoints may gain others, as the manifest or the pattern names them. */
  addsViewpoints?: boolean
  withThumbnails?: boolean
}

/** Where a picture belongs, as far as that is known. It may be stored once both are. */
interface Place {
  asset: string | null
  viewpoint: string | null
  /** What the manifest or the pattern calls them. */
  words: { asset?: string; viewpoint?: string }
  /** Why one of the two is missing. */
  doubt: string | null
}

export interface SurveyPicture extends Place, Pick<ManifestRow, 'file' | 'path' | 'load' | 'rpm'> {
  time: number | null
  /** Null for a palette picture. */
  maxC: number | null
  thumbnail: string | null
  photograph: string | null
  /** The viewpoint whose last picture it resembles. Only the user applies that. */
  likeness: { asset: string; viewpoint: string } | null
}

/** Reads a survey's pictures, and finds the asset and viewpoint of each. It stores nothing. */
export async function sortPictures({ workspace, progress }: TaskContext, request: SortRequest) {
  const { reading, withThumbnails } = request
  const remembered = listRules(workspace).flatMap(({ kind, word }) =>
    kind === 'pattern' ? word : [],
  )
  const patterns = (request.pattern ? [request.pattern] : request.asset ? [] : remembered).map(
    (text) => parsePattern(text),
  )
  const { planned, rejected, skipped, notes } = await planMeasurements({
    ...request,
    asset: undefined,
  })
  const rows = planned.flat()
  if (rows.length > MOST_PICTURES) {
    throw new UserError(
      `There are ${rows.length} files, and a survey takes ${MOST_PICTURES} at a time.`,
      'Choose a folder with fewer.',
    )
  }
  const matcher = plantMatcher(workspace, 'thermal')
  const likenessOf = likenessFinder(workspace)

  function read(row: ManifestRow): SurveyPicture {
    const { file, path, load, rpm } = row
    const { frame, time } = firstFrame(readFrames(path, reading))
    const match = matchOf(matcher, row, patterns, request)
    const place = placeOf(match, request)
    const photograph =
      withThumbnails && frame.photograph ? decodedPhotograph(frame.photograph) : null
    return {
      ...place,
      file,
      path,
      load,
      rpm,
      time: row.time ?? time,
      maxC: frameStatistics(frame)?.maxC ?? null,
      thumbnail: withThumbnails ? thumbnailOf(frame) : null,
      photograph: photograph && thumbnailOf(photograph),
      likeness: place.doubt ? likenessOf(frame, match?.asset?.id ?? null) : null,
    }
  }

  const pictures: SurveyPicture[] = []
  for (const [at, row] of rows.entries()) {
    progress({ stage: 'Reading the pictures', share: at / rows.length })
    // A file that the user has named is meant as a picture, so its failure is told.
    const isNamed = request.manifest || request.paths?.includes(row.file)
    const list = (among: Rejection[], reason: string) => among.push({ file: row.file, reason })
    if (!isNamed && !isFrameFile(row.path, reading)) list(skipped, 'It is no thermal picture.')
    else
      onUserError(
        () => pictures.push(read(row)),
        ({ message }) => list(rejected, message),
      )
  }
  const listed = new Set(rows.flatMap(({ path, asset, sensor }) => (asset && sensor ? path : [])))
  const byPath = pictures.filter(
    ({ path, viewpoint, words }) =>
      viewpoint &&
      !listed.has(path) &&
      !(words.asset === request.asset && words.viewpoint === request.viewpoint),
  )
  questionRivals(byPath, request)
  return { pictures, rejected, skipped, notes }
}

function questionRivals(pictures: SurveyPicture[], { reading }: SortRequest): void {
  const places = Map.groupBy(pictures, (one) => `${one.asset}\n${one.viewpoint}`.toLowerCase())
  for (const own of places.values()) {
    const rivals = rivalsAmong(own, (one, other) => areOtherScenes([one.path, other.path], reading))
    const doubt = rivalsText(rivals, own[0].asset!, own[0].viewpoint!)
    for (const one of rivals) Object.assign(one, { viewpoint: null, doubt })
  }
}

function matchOf(matcher: Matcher, row: ManifestRow, patterns: Pattern[], given: SortRequest) {
  const fits = patterns.flatMap((pattern) => matcher.path(pattern, row.path) ?? [])
  const fitted = (
    fits.find(({ doubt, sensor }) => sensor && !doubt) ??
    fits.find(({ asset }) => asset) ??
    fits.at(0)
  )?.words
  const asset = row.asset ?? fitted?.asset ?? given.asset
  const sensor = row.sensor ?? fitted?.sensor ?? given.viewpoint
  return asset
    ? matcher.fields({ asset, sensor, area: row.asset ? undefined : fitted?.area })
    : null
}

function placeOf(match: Match | null, given: SortRequest): Place {
  if (!match) {
    const doubt = given.pattern
      ? 'The pattern does not fit its path.'
      : 'Nothing says which machine it shows.'
    return { asset: null, viewpoint: null, words: {}, doubt }
  }
  const words = { asset: match.words.asset, viewpoint: match.words.sensor }
  // What the user has typed is made if it is new. A word from a path may be a slip.
  const isNewAsset = match.doubt?.kind === 'unknown-asset' && words.asset === given.asset
  const asset = match.asset?.name ?? (isNewAsset ? given.asset! : null)
  if (asset === null) return { asset, viewpoint: null, words, doubt: match.doubt!.reason }
  const mayBeNew = isNewAsset || given.addsViewpoints || words.viewpoint === given.viewpoint
  const viewpoint = match.sensor ?? (mayBeNew ? (words.viewpoint ?? null) : null)
  if (viewpoint !== null) return { asset, viewpoint, words, doubt: null }
  const doubt = words.viewpoint
    ? `"${asset}" has no viewpoint "${words.viewpoint}".`
    : `Nothing says which viewpoint of "${asset}" it shows.`
  return { asset, viewpoint, words, doubt }
}
