import { OPEN_NOTICE } from '../../src-main/desktop/open-notice.ts'
import { STAND_IN, startProgram } from './programs.ts'

export function startDesktop(build, workspace, env = {}) {
  return startProgram(process.execPath, [STAND_IN, build, '--a-switch', '--workspace', workspace], {
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    serialization: 'advanced',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...env },
  })
}

/** The built desktop program, open on the stand-in. `act` takes a name from stand-in/actions.ts. */
export async function openDesktop(build, workspace, env = {}) {
  const program = startDesktop(build, workspace, env)
  await program.printed(OPEN_NOTICE)
  const waiting = []
  program.child.on('message', ({ id, result }) => waiting[id](result))
  program.ended.then((ending) => waiting.forEach((resolve) => resolve({ failure: ending })))

  function act(action, ...values) {
    return new Promise((resolve) =>
      program.child.send({ id: waiting.push(resolve) - 1, action, values }),
    )
  }

  /** The result of a call that is meant to succeed. */
  async function call(name, input) {
    const { result, failure } = await act('call', name, input)
    if (failure) throw new Error(JSON.stringify(failure))
    return result
  }

  return { ...program, act, call }
}
