import { join } from 'node:path'

/** Where a workspace keeps each thing. */
export const databasePath = (folder: string) => join(folder, 'millwright.db')
export const modelsFolder = (folder: string) => join(folder, 'models')
export const logPath = (folder: string) => join(folder, 'millwright.log')

/** What an upgrade or a restore replaced. */
export const copiesFolder = (folder: string) => join(folder, 'copies')
