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
