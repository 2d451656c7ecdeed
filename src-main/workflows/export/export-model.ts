import { getAsset } from '../../history/assets.ts'
import { activeModels, getModel, readModelFile } from '../../history/models.ts'
import type { Workspace } from '../../history/workspace.ts'
import { mapValues } from '../../learning/engine/records.ts'
import { openSession } from '../../learning/engine/session.ts'
import { UserError } from '../../user-error.ts'
import type { Target } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'

export interface ModelExport {
  assetId: number
  /** By default the active model, of `target` where the asset has two. */
  modelId?: number
  target?: Target
}

const USE = [
  'The ONNX file holds the trained model alone. It takes features, not waveforms or pictures.',
  'Every tensor is float32. An axis named "batch" takes any length.',
  'The card gives the sensors in order, the settings and scaling of their features, and the classes in the order of the logits.',
  'A softmax of the logits, divided by the card’s calibration, gives each class’s probability.',
  'A row of the batch is one window of a measurement, whose probabilities are the mean of its windows’.',
  'The card’s exceptions are labels of the engineer’s that the ONNX file alone gets wrong. src-main/learning/exceptions.ts applies them.',
  'The function encode in Millwright’s src-main/learning/predict.ts makes the inputs.',
]

/** By a tensor's name, without its number. */
const MEANINGS: Record<string, string | undefined> = {
  features:
    'Each sensor’s standardised levels and spectra, or a camera’s frame statistics, one sensor after the other.',
  views:
    'Weights: 1 in the first place if every sensor is present, or else equal shares in the places of those that are.',
  stream:
    'One sensor’s or kind’s tokens: a Gramian angular field of the spectrum, for sound its MFCCs, or for a camera its regions’ heat and the detector’s embedding.',
  present: '1 for each stream that has a sensor, otherwise 0.',
  side: 'For each sensor: 1 if it is present, then its levels and its low and envelope spectra, or a camera’s frame statistics.',
  view: 'One sensor’s features for the view of this number in the card’s encoding.',
  weight: '1 if the view of this number is in use, otherwise 0.',
  logits: 'A score for each of the card’s classes.',
}

/** The ONNX file as base64, and JSON that describes what goes into it and what comes out. */
export async function exportModel({ workspace }: TaskContext, request: ModelExport) {
  const asset = getAsset(workspace, request.assetId)
  const model = chosenModel(workspace, request)
  const bytes = readModelFile(workspace, model)
  const session = await openSession(bytes)
  session.dispose()
  const describe = (shape: number[], name: string) => ({
    type: 'float32',
    shape: shape.map((length) => (length < 0 ? 'batch' : length)),
    meaning: MEANINGS[name.replace(/\d+$/, '')],
  })
  const description = {
    description: 'Millwright model',
    ...{ asset: asset.name, simulated: asset.simulated },
    ...{ model: model.id, target: model.target, method: model.method, sha256: model.digest },
    use: USE,
    inputs: mapValues(session.inputShapes, describe),
    outputs: mapValues(session.outputShapes, describe),
    card: model.card,
  }
  return {
    model: model.id,
    onnx: Buffer.from(bytes).toString('base64'),
    description: `${JSON.stringify(description, null, 2)}\n`,
  }
}

function chosenModel(workspace: Workspace, { assetId, modelId, target }: ModelExport) {
  if (modelId) return getModel(workspace, assetId, modelId)
  const models = activeModels(workspace, assetId).filter(
    (one) => one.target === (target ?? one.target),
  )
  if (models.length === 1) return models[0]
  throw models.length === 0
    ? new UserError(`This asset has no ${target ?? 'trained'} model in use.`, 'Train one first.')
    : new UserError('This asset has a level model and a condition model.', 'Choose one (--target).')
}
