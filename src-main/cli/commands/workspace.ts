import type { Define, Installation } from '../definer.ts'
import { numberOption } from '../options.ts'
import { lines, textTable } from '../text.ts'

export function addWorkspaceCommands(define: Define, { rendererFolder }: Installation): void {
  define({
    usage: 'status',
    summary: 'list the workspace’s assets',
    ifAbsent: () => 'empty',
    async run({ api }) {
      const json = await api.assets.list()
      const rows = json.assets.map(({ name, measurements, simulated }) => [
        name,
        measurements,
        simulated ? 'simulated' : 'real',
      ])
      const table = textTable(['Asset', 'Measurements', 'Data'], rows)
      const hint =
        'There are no assets here. Check --workspace, or try "millwright import" or "millwright simulate".'
      return { json, text: lines(`Workspace: ${json.workspace}`, rows.length > 0 ? table : hint) }
    },
  })

  define<{ port?: number }>({
    usage: 'serve',
    summary: 'serve the screens to a browser on this computer',
    configure: (command) =>
      command.addOption(numberOption('--port <n>', 'by default, any free one')),
    lasting: true,
    ifAbsent: () => 'create',
    async run({ api, service, options: { port = 0 } }) {
      // A workspace that cannot be opened is mended from the screens.
      const workspace = await api.safekeeping.folder()
      const { startServer } = await import('../../server/server.ts')
      const { url } = await startServer({ service, rendererFolder, port })
      await service.resumeRecording()
      const recording = service.recordingAssets()
      const text = lines(
        `Open ${url}`,
        `Workspace: ${workspace}`,
        recording.length > 0 && `Recording again: ${recording.join(', ')}`,
        'Press Ctrl+C to stop.',
      )
      return { json: { url, workspace, recording }, text }
    },
  })
}
