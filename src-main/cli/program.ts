import { Command, CommanderError } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { UserError } from '../user-error.ts'
import { addAcquireCommands } from './commands/acquire.ts'
import { addAnalyzeCommands } from './commands/analyze.ts'
import { addAssessCommands } from './commands/assess.ts'
import { addDemoCommand } from './commands/demo.ts'
import { addDetectorCommands } from './commands/detector.ts'
import { addEnterCommand } from './commands/enter.ts'
import { addExperimentCommands } from './commands/experiments.ts'
import { addExportCommands } from './commands/export.ts'
import { addHealthCommands } from './commands/health.ts'
import { addImportCommands } from './commands/import.ts'
import { addLabelCommands } from './commands/label.ts'
import { addMachineCommands } from './commands/machine.ts'
import { addPlantCommands } from './commands/plant.ts'
import { addReportCommands } from './commands/report.ts'
import { addBackupCommands } from './commands/backup.ts'
import { addRegisterCommands } from './commands/register.ts'
import { addInboxCommands } from './commands/inbox.ts'
import { addFeedCommands } from './commands/feeds.ts'
import { addRouteCommands } from './commands/routes.ts'
import { addSurveyCommands } from './commands/survey.ts'
import { addReviewCommands } from './commands/review.ts'
import { addCaseCommands } from './commands/cases.ts'
import { addThermalCommands } from './commands/thermal.ts'
import { addTrainCommands } from './commands/train.ts'
import { addWorkspaceCommands } from './commands/workspace.ts'
import { createDefiner, reportFailure, type Installation } from './definer.ts'

export async function runCommandLine(argv: string[], installation: Installation): Promise<void> {
  const program = new Command('millwright')
    .description('Machine health from vibration, sound and infrared data.')
    .version(manifest.version)
    .option('--workspace <dir>', 'the workspace folder (default: Millwright in your home folder)')
    .option('--json', 'print one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .exitOverride()
    .configureOutput({ outputError() {} })
  const define = createDefiner(program, installation)
  program.commandsGroup('Starting:')
  addDemoCommand(define)
  addWorkspaceCommands(define, installation)
  program.commandsGroup('Bringing measurements in:')
  addImportCommands(define)
  addInboxCommands(define)
  addEnterCommand(define)
  addRouteCommands(define)
  addMachineCommands(define)
  addRegisterCommands(define)
  addAcquireCommands(define)
  addFeedCommands(define)
  program.commandsGroup('Finding faults:')
  addAnalyzeCommands(define)
  addThermalCommands(define)
  addSurveyCommands(define)
  addDetectorCommands(define)
  program.commandsGroup('Labelling and training:')
  addLabelCommands(define)
  addTrainCommands(define)
  addAssessCommands(define)
  addExperimentCommands(define)
  program.commandsGroup('The plant and its reports:')
  addPlantCommands(define)
  addHealthCommands(define)
  addCaseCommands(define)
  addReviewCommands(define)
  addReportCommands(define)
  addExportCommands(define)
  program.commandsGroup('Backup and the log:')
  addBackupCommands(define)
  // A bad option can stop the parsing before `--json` is reached.
  const asJson = argv.includes('--json')
  await program.parseAsync(argv).catch((error: unknown) => {
    if (!(error instanceof CommanderError)) reportFailure(error, asJson)
    else if (error.exitCode !== 0) reportFailure(usageError(error), asJson)
  })
}

/** Commander writes "error: unknown option '--x'", and may add "(Did you mean --y?)" below it. */
function usageError({ code, message }: CommanderError): UserError {
  if (code === 'commander.help')
    return new UserError('No command was given.', 'Name one of those that --help lists.')
  const [problem, guess = ''] = message.replace(/^error: /, '').split('\n')
  return new UserError(
    problem.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.'),
    `${guess.slice(1, -1)} Add --help to see what the command takes.`.trim(),
  )
}
