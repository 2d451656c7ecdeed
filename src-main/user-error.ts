/** An expected failure that the user can put right, as opposed to a bug. */
export class UserError extends Error {
  override readonly name = 'UserError'
  /** What is wrong, as a full sentence. */
  readonly reason: string
  /** What to do about it, as a full sentence. */
  readonly remedy: string

  constructor(reason: string, remedy: string) {
    super(`${reason} ${remedy}`)
    this.reason = reason
    this.remedy = remedy
  }
}

/** The result of `work`, or of `handle` for a UserError that it throws, at once or by a promise. */
export function onUserError<Result, Fallback>(
  work: () => Result,
  handle: (error: UserError) => Fallback,
) {
  const handleOwn = (error: unknown) => {
    if (error instanceof UserError) return handle(error)
    throw error
  }
  type Outcome = Result extends Promise<infer Value> ? Promise<Value | Fallback> : Result | Fallback
  try {
    const result = work()
    return (result instanceof Promise ? result.catch(handleOwn) : result) as Outcome
  } catch (error) {
    return handleOwn(error) as Outcome
  }
}

/** Puts the name of a file or an option before whatever `work` finds wrong with it. */
export function naming<Result>(name: string, work: () => Result): Result {
  return onUserError(work, ({ reason, remedy }) => {
    throw new UserError(`${name}: ${reason}`, remedy)
  }) as Result
}

/** An error as it crosses from one process to another. A bug has no remedy. */
export interface Failure {
  reason: string
  remedy: string | null
}

/** What the operating system and SQLite call troubles that the user can put right. */
const SYSTEM_REMEDIES: [code: RegExp, remedy: string][] = [
  [/^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)/, 'Free some disk space, and try again.'],
  [/^(EACCES|EPERM|EROFS|SQLITE_READONLY)/, 'Choose a place that you may read and write.'],
  [/^(EBUSY|SQLITE_BUSY)/, 'Close the other program that is using it, and try again.'],
  [/^(ENOENT|ENOTDIR|EISDIR|EEXIST|ENAMETOOLONG)/, 'Check the path.'],
  [/^ERR_DLOPEN_FAILED/, 'On Windows, install Microsoft’s Visual C++ Redistributable (x64).'],
  [/^SQLITE_(CORRUPT|IOERR)/, 'Check the disk, and go back to a copy of the workspace if need be.'],
]

/** In place of such as "ENOENT: no such file or directory, stat". */
const PATH_CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder, or is not in one',
  EISDIR: 'is a folder',
  EEXIST: 'exists already',
  ENAMETOOLONG: 'is too long a path',
  EACCES: 'may not be used by you',
  EPERM: 'may not be used by you',
  EROFS: 'is on a disk that cannot be written to',
  EBUSY: 'is in use',
}

/** How V8, Node and WebAssembly say that memory or stack has run out. */
const OUT_OF_ROOM =
  /call stack size|allocat(ion failed|e memory)|(out of|insufficient|enlarge) memory|\bOOM\b/i

export const isOutOfRoom = (error: unknown) => OUT_OF_ROOM.test(String(error))

export function toFailure(error: unknown): Failure {
  if (error instanceof UserError) return { reason: error.reason, remedy: error.remedy }
  if (isOutOfRoom(error)) {
    return {
      reason: 'Millwright ran out of memory.',
      remedy: 'Close other programs and try again, or work on a smaller part.',
    }
  }
  const { message = String(error), code = '', path } = (error ?? {}) as NodeJS.ErrnoException
  const remedy = SYSTEM_REMEDIES.find(([pattern]) => pattern.test(code))?.[1] ?? null
  const cause = path && code in PATH_CAUSES ? `${path} ${PATH_CAUSES[code]}` : message
  return { reason: remedy ? `${cause}.` : message, remedy }
}

export function fromFailure({ reason, remedy }: Failure): Error {
  return remedy === null ? new Error(reason) : new UserError(reason, remedy)
}
