import type { Api } from '../../api/contract.ts'
import type { Paper } from '../../reports/options.ts'
import { counted, shortDay } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import {
  checkText,
  degrees,
  scaleTitle,
  SURVEY_SCALES,
  UNDER_A_THOUSAND,
} from '../../vocabulary.ts'
import type { SurveyScale } from '../../vocabulary.ts'
import type { ViewpointResult } from '../../workflows/thermal-survey/results.ts'
import type { SurveyPicture } from '../../workflows/thermal-survey/sort.ts'
import type { Define, Output } from '../definer.ts'
import {
  choiceOption,
  numberOption,
  readingFrom,
  timeOption,
  withFrameReading,
} from '../options.ts'
import type { ReadingOptions } from '../options.ts'
import { isoTime, levelName, lines, textTable } from '../text.ts'
import { paperNamed, write } from './report.ts'

interface SurveyOptions extends ReadingOptions {
  manifest?: string
  pattern?: string
  asset?: string
  viewpoint?: string
  newViewpoints?: boolean
  remember?: boolean
  scale?: SurveyScale
  air?: number
  load?: number
  time?: number
  preview?: boolean
  out?: string
  from?: string
  paper?: Paper
  comments?: string
  recommendations?: string
}

export function addSurveyCommands(define: Define): void {
  define<SurveyOptions>({
    usage: 'survey [paths...]',
    summary:
      'sort infrared pictures to assets and viewpoints, list the results, or write their report',
    configure: (command) =>
      withFrameReading(command)
        .option('--manifest <file>', 'a table with the columns file, asset and viewpoint')
        .option('--pattern <pattern>', 'what a path says, such as "{asset}/{viewpoint}_*"')
        .option('--asset <name>', 'for pictures that name none; without pictures, only this asset')
        .option('--remember', 'keep the pattern for the next survey, and for the inbox')
        .option('--viewpoint <name>', 'for pictures that name none')
        .option(
          '--new-viewpoints',
          'let the manifest or the pattern add viewpoints to an asset that has some',
        )
        .addOption(
          choiceOption(
            '--scale <parts>',
            'of these pictures’ viewpoints',
            Object.keys(SURVEY_SCALES),
          ),
        )
        .addOption(
          numberOption('--air <°C>', 'the air’s temperature at these pictures', UNDER_A_THOUSAND),
        )
        .addOption(numberOption('--load <n>', 'the load, where no manifest gives it'))
        .addOption(timeOption('--time <time>', 'for pictures that give none'))
        .option('--preview', 'store no picture, and keep no report in the history')
        .option('--out <file.pdf>', 'write the report, with a page for each exception')
        .option('--from <day>', 'only the viewpoints pictured since, such as 2026-03-01')
        .option('--paper <size>', 'A4 or Letter; A4 by default', paperNamed)
        .option('--comments <text>', 'the engineer’s comments')
        .option('--recommendations <text>', 'the engineer’s recommendations'),
    ifAbsent: ({ asset, preview }, paths) =>
      asset && paths.length > 0 && !preview ? 'create' : 'refuse',
    async run({ api, args: paths, options, assetId }) {
      const hasPictures = paths.length > 0 || options.manifest !== undefined
      if (!hasPictures) checkNothingToApply(options)
      const added = hasPictures ? await addPictures(api, paths, options) : null
      if (added && options.preview) return added
      const only = options.asset && !hasPictures ? await assetId() : undefined
      const { out, from, paper, comments, recommendations, preview } = options
      const results = await api.survey.results({ from, assetId: only })
      const request = { from, paper, comments, recommendations, preview, assetId: only }
      const report = out ? await write(out, () => api.survey.report(request)) : null
      const viewpoints = results.map((result) => ({ ...result, time: isoTime(result.time) }))
      return {
        json: { ...added?.json, viewpoints, ...(report && { file: out, report: report.id }) },
        text: lines(added && `${added.text}\n`, resultsText(results), report?.told),
        rejected: added?.rejected,
      }
    },
  })
}

function checkNothingToApply(options: SurveyOptions): void {
  const stray = (['pattern', 'viewpoint', 'scale', 'air', 'load', 'time'] as const).find(
    (key) => options[key] !== undefined,
  )
  if (!stray) return
  throw new UserError(
    `--${stray} is for pictures that are being added, and none was given.`,
    'Give their folder. The thermal command changes what is stored.',
  )
}

const UNDATED = 'Neither the picture nor its name gives its day. State it with --time.'

async function addPictures(api: Api, paths: string[], options: SurveyOptions): Promise<Output> {
  const { manifest, pattern, asset, viewpoint, scale, air: airC } = options
  const reading = await readingFrom(options)
  const sorted = await api.survey.sort({
    paths,
    manifest,
    reading,
    pattern,
    asset,
    viewpoint,
    addsViewpoints: options.newViewpoints,
  })
  const pictures = sorted.pictures.map((one) => {
    const time = one.time ?? options.time ?? null
    const doubt = one.doubt ?? (time === null ? UNDATED : null)
    return { ...one, time, doubt, load: one.load ?? options.load ?? null }
  })
  const placed = pictures
    .filter(({ doubt }) => !doubt)
    .map((one) => ({
      ...one,
      asset: one.asset!,
      viewpoint: one.viewpoint!,
      time: one.time!,
      scale,
    }))
  const rules = pattern && options.remember ? [{ kind: 'pattern' as const, word: pattern }] : []
  const stored =
    options.preview || placed.length === 0
      ? null
      : await api.survey.store({ pictures: placed, reading, airC, rules })
  const unsorted = pictures
    .filter(({ doubt }) => doubt)
    .map((one) => ({ file: one.file, reason: doubtText(one) }))
  const { imported = 0, duplicates = 0, importIds = [] } = stored ?? {}
  const rejected = [...sorted.rejected, ...(stored?.rejected ?? [])]
  const notes = [...sorted.notes, ...(stored?.notes ?? [])]
  const listed = pictures.map(({ file, asset, viewpoint, time, doubt, likeness }) => {
    return { file, asset, viewpoint, time: isoTime(time), doubt, likeness }
  })
  const outcome = options.preview
    ? lines(
        textTable(
          ['File', 'Asset', 'Viewpoint'],
          placed.map(({ file, asset, viewpoint }) => [file, asset, viewpoint]),
        ),
        'Nothing was stored.',
      )
    : `Stored ${counted(imported, 'picture')}${duplicates > 0 ? `; ${duplicates} already stored` : ''}.`
  return {
    json: {
      imported,
      duplicates,
      importIds,
      pictures: listed,
      unsorted,
      rejected,
      skipped: sorted.skipped,
      notes,
    },
    text: lines(
      outcome,
      unsorted.length > 0 &&
        `${counted(unsorted.length, 'picture')} could not be sorted. Give --pattern, --manifest, --asset and --viewpoint, --new-viewpoints or --time.`,
      sorted.skipped.length > 0 && `Passed over ${counted(sorted.skipped.length, 'other file')}.`,
      ...notes,
    ),
    rejected: [...unsorted, ...rejected],
  }
}

const doubtText = ({ doubt, likeness }: SurveyPicture) =>
  likeness ? `${doubt} It looks like "${likeness.viewpoint}" of "${likeness.asset}".` : doubt!

function resultsText(results: ViewpointResult[]): string {
  if (results.length === 0) return 'There is no thermal picture yet.'
  const rows = results.map(
    ({ asset, simulated, viewpoint, time, scale, maxC, level, evidence }) => [
      asset + (simulated ? ' (simulated)' : ''),
      viewpoint,
      time === null ? 'Undated' : shortDay(time),
      scaleTitle(scale),
      maxC === null ? null : degrees(maxC),
      levelName(level) ?? 'No level',
      evidence && checkText(evidence),
    ],
  )
  return lines(
    textTable(['Asset', 'Viewpoint', 'Pictured', 'Scale', 'Hottest', 'Level', 'Finding'], rows),
    results.some(({ level }) => level === null) &&
      'thermal --asset NAME --camera VIEWPOINT says what a viewpoint with no level lacks.',
  )
}
