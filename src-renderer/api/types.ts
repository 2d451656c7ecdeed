import type { Api, Reply } from '../../src-main/api/contract.ts'

export type Result<Call extends (input: never) => unknown> = Awaited<ReturnType<Call>>

export type Failure = Extract<Reply, { failure: unknown }>['failure']
export type Job = Result<Api['jobs']['list']>[number]

export type Asset = Result<Api['assets']['get']>
export type ListedAsset = Result<Api['assets']['glance']>[number]
export type Verdict = Asset['verdict']
export type SensorRow = Result<Api['health']['sensors']>[number]
export type IndicatorTrend = Result<Api['health']['trend']>
export type WorkItem = Result<Api['health']['cases']>[number]

export type Listing = Result<Api['imports']['browse']>
export type Preview = Result<Api['imports']['preview']>
export type PreviewChannel = Preview['files'][number]['channels'][number]
export type PreviewPicture = NonNullable<Preview['picture']>
export type ImportRequest = Parameters<Api['imports']['run']>[0]
export type ImportSummary = Result<Api['imports']['run']>
export type Rejection = ImportSummary['rejected'][number]
export type Sources = Pick<
  ImportRequest,
  'paths' | 'manifest' | 'base' | 'withoutPictures' | 'reading'
>

export type Labelling = Result<Api['labels']['view']>
export type Point = Labelling['points'][number]
export type Clustering = NonNullable<Labelling['clustering']>
export type ClusterRequest = Omit<Parameters<Api['labels']['cluster']>[0], 'assetId'>
export type Correction = Parameters<Api['labels']['correct']>[0]['correction']
export type Measurement = Result<Api['measurements']['get']>
export type WaveformPlot = Result<Api['measurements']['plot']>

export type TrainingRequest = Parameters<Api['training']['train']>[0]
export type Run = Result<Api['training']['train']>
export type Outcome = NonNullable<Run['outcome']>
export type MethodResult = Outcome['results'][number]
export type CurvePoint = Outcome['curves'][number]

export type FileAssessments = Result<Api['assessments']['files']>
export type Assessment = FileAssessments['results'][number]
