import { join } from 'node:path'

const folder = process.env.MILLWRIGHT_DATA

/** For `skipIf`: the public recordings are other people's, so they are not in the repository. */
export const noPublicData = !folder

/** Ends the title of a test that needs them, so that a skipped test says why. */
export const NEEDS_DATA = noPublicData ? ' (skipped: set MILLWRIGHT_DATA to the public data)' : ''

export const publicData = (...parts) => join(folder ?? '', ...parts)
