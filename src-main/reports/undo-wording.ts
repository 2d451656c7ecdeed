import { counted } from './wording.ts'

const SETTINGS = {
  rpm: 'speed',
  machineClass: 'class',
  faultOrders: 'bearing',
  lastImport: 'rate, units and sensor names to offer at the next import',
}

interface UndoEffects {
  asset: string
  removed: number
  reduced: number
  kept: number
  settings: (keyof typeof SETTINGS)[]
  labels: { engineer: number; import: number; clustering: number }
  markedFrames: number
  clustersAgain: boolean
  retiredModels: { target: string }[]
  removesAsset: boolean
}

/** What undoing an import does, a sentence for each thing. */
export function undoSentences(effects: UndoEffects): string[] {
  const { asset, removed, reduced, labels, settings, retiredModels } = effects
  return [
    removed > 0 && `Removes ${counted(removed, 'measurement')} from ${asset}.`,
    reduced > 0 && `Takes the readings that it added out of ${counted(reduced, 'measurement')}.`,
    effects.kept > 0 &&
      `Keeps ${counted(effects.kept, 'measurement')} that another import brought too.`,
    removed + reduced + effects.kept === 0 &&
      'Takes back the times, speeds or labels that it filled in.',
    labels.engineer > 0 &&
      `Removes ${counted(labels.engineer, 'label')} that you set yourself. Importing again does not bring these back.`,
    labels.import > 0 && `Removes ${counted(labels.import, 'label')} that came with the files.`,
    labels.clustering > 0 && `Removes ${counted(labels.clustering, 'level')} that clustering gave.`,
    effects.markedFrames > 0 &&
      `Removes the boxes and named parts that you drew on ${counted(effects.markedFrames, 'picture')}.`,
    labels.engineer + effects.markedFrames === 0 && 'Removes no label that you set yourself.',
    !effects.removesAsset &&
      settings.length > 0 &&
      `Puts back the asset’s earlier ${settings.map((one) => SETTINGS[one]).join(', ')}.`,
    effects.clustersAgain && 'Clusters the remaining measurements again.',
    ...retiredModels.map(retirementSentence),
    effects.removesAsset &&
      `Removes the asset ${asset} and its set-up, since this import created it.`,
  ].filter((sentence) => sentence !== false)
}

export const retirementSentence = ({ target }: { target: string }) =>
  `Takes the ${target} model out of use, since it may have learnt from them. It stays among the past runs.`
