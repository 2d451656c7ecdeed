import type { Command, OptionValues } from 'commander'
import type { Api } from '../api/contract.ts'
import { defaultWorkspaceFolder } from '../api/default-workspace.ts'
import type { Service } from '../api/service.ts'
import type { IfAbsent } from '../history/workspace.ts'
import { toFailure } from '../user-error.ts'
import type { Rejection } from '../workflows/import/plan.ts'
import { forkWorker } from '../workflows/jobs/fork-worker.ts'
import { createProgressLine } from './progress-line.ts'
import { stayAwake } from './stay-awake.ts'

export interface Installation {
  worker: string
  rendererFolder: string
}

export interface Invocation<Options> {
  api: Api
  service: Service
  options: Options
  args: string[]
  /** The id of the asset that `--asset` names. */
  assetId(): Promise<number>
  /** For a command that prints as it goes, and so gives no output at its end. */
  print(output: Output): void
}

export interface Output {
  json: object
  text: string
  /** Files that could not be used. Any makes the exit status non-zero. */
  rejected?: Rejection[]
}

export interface Definition<Options> {
  /** The name and the arguments, such as "inspect <file>". */
  usage: string
  summary: string
  configure?(command: Command): unknown
  /** Where the workspace is when `--workspace` is not given. */
  workspace?(options: Options): string
  /** What it does where there is no workspace. By default it refuses, so that a slip makes none. */
  ifAbsent?(options: Options, args: string[]): IfAbsent
  /** The command goes on after it has printed its output, until it is interrupted. */
  lasting?: boolean
  run(invocation: Invocation<Options>): Promise<Output | void>
}

export type Define = <Options = object>(definition: Definition<Options>) => void

/** Gives every command the same workspace, progress, output and interruption. */
export function createDefiner(program: Command, installation: Installation): Define {
  return <Options>(definition: Definition<Options>) => {
    const command = program.command(definition.usage).description(definition.summary)
    definition.configure?.(command)
    command.action(async () => {
      const options = command.optsWithGlobals<OptionValues & Options>()
      const progress = createProgressLine()
      // Loaded late, so that --help and a mistyped option answer at once.
      const { createService } = await import('../api/service.ts')
      const service = createService({
        workspaceFolder:
          options.workspace ?? definition.workspace?.(options) ?? defaultWorkspaceFolder(),
        ifAbsent: definition.ifAbsent?.(options, command.args) ?? 'refuse',
        startWorker: forkWorker(installation.worker),
        onProgress: definition.lasting ? undefined : progress.show,
        onRecordingChange: stayAwake,
      })
      for (const signal of ['SIGINT', 'SIGTERM']) {
        process.on(signal, () =>
          // The exit waits a turn, so that the cancelled call can say what was kept.
          service
            .close()
            .then(() => setImmediate(() => process.exit(definition.lasting ? 0 : 130))),
        )
      }
      const { api } = service
      const assetId = async () => (await api.assets.find({ name: options.asset })).id
      try {
        const print = (output: Output) => printAs(output, options.json)
        const invocation = { api, service, options, args: command.args, assetId, print }
        const output = await definition
          .run(invocation)
          .then(async (output) => {
            if (!definition.lasting) await service.finishGrading()
            return output
          })
          .finally(progress.clear)
        if (output) print(output)
      } finally {
        if (!definition.lasting) await service.close()
      }
    })
  }
}

function printAs({ json, text, rejected = [] }: Output, asJson: boolean): void {
  console.log(asJson ? JSON.stringify(json) : text)
  for (const { file, reason } of rejected) console.error(`${file}: ${reason}`)
  if (rejected.length > 0) process.exitCode = 1
}

export function reportFailure(error: unknown, asJson: boolean): void {
  const { reason, remedy } = toFailure(error)
  const advice = remedy ?? 'This is a fault in Millwright. Please report it.'
  if (asJson) console.log(JSON.stringify({ error: reason, remedy: advice }))
  console.error(`${reason}\n${advice}`)
  process.exitCode = 1
}
