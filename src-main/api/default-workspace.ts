import { homedir } from 'node:os'
import { join } from 'node:path'

/** The same for every door, so that the command line and the screens see one history. */
export const defaultWorkspaceFolder = () =>
  process.env.MILLWRIGHT_WORKSPACE || join(homedir(), 'Millwright')
