/** The plain constants and types that the screens may use. Nothing here may need Node. */
export * from '../vocabulary.ts'

/** So that a figure reads the same on the screen as in the report. */
export { className, figure, moment, percent, shareText, unitName } from '../reports/wording.ts'
export { dayOrMoment, shortDayOrMoment } from '../reports/wording.ts'
export { counted, fileName, shortDay, shortMoment, spanText } from '../reports/wording.ts'

export { levelMemberships, levelOf } from '../learning/clustering/clustering.ts'

/** The asset that a newcomer is offered: long enough to learn every level, quick to make. */
export const DEMO = { asset: 'Simulated gearbox', count: 300, seed: 1 }
