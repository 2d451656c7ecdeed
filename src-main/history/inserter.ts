import type { Workspace } from './workspace.ts'

/** Bound as one statement, since a statement costs more than a row. */
const ROWS_A_STATEMENT = 50

/** Writes rows that begin with `shared`, and have `width` more cells each. `statement` ends before VALUES. */
export function createInserter(
  workspace: Workspace,
  statement: string,
  shared: Record<string, unknown>,
  width: number,
  beforeWriting = () => {},
) {
  const names = Object.keys(shared).map((name) => `@${name}`)
  const row = `(${[...names, ...Array<string>(width).fill('?')].join()})`
  const [one, many] = [1, ROWS_A_STATEMENT].map((count) =>
    workspace.sql(`${statement} VALUES ${Array<string>(count).fill(row).join()}`),
  )
  let cells: unknown[] = []
  function flush(): void {
    beforeWriting()
    if (cells.length === width * ROWS_A_STATEMENT) many.run(cells, shared)
    else
      for (let at = 0; at < cells.length; at += width) one.run(cells.slice(at, at + width), shared)
    cells = []
  }
  return {
    flush,
    add(...added: unknown[]): void {
      cells.push(...added)
      if (cells.length === width * ROWS_A_STATEMENT) flush()
    },
  }
}
