import { z } from 'zod'
import { rigControlsSchema } from '../acquisition/settings.ts'
import { hasKeyring } from '../history/passwords.ts'
import { saveMonitoring, shownSetUp } from '../workflows/monitor/set-up.ts'
import { monitoringStatus } from '../workflows/monitor/status.ts'
import { assetSettings } from './asset-settings.ts'
import { upToDate } from './health.ts'
import * as schemas from './monitoring-schemas.ts'
import { procedure } from './procedure.ts'
import { name, nothing, ofAsset, positive, reading, whole } from './schemas.ts'

const calibration = () => import('../acquisition/sound/calibration.ts')

const acquisition = z.object({
  asset: name,
  sources: z.array(z.string()).max(8, 'must be at most 8').default([]),
  password: schemas.password.optional(),
  reading,
  settings: assetSettings.default({}),
  count: whole(1, 1e9).optional(),
  intervalSeconds: schemas.scheduleSeconds.optional(),
  recordSeconds: schemas.recordSeconds.optional(),
  remember: z.boolean().optional(),
  unencrypted: z.boolean().optional(),
})

export const monitoring = {
  setUp: procedure(ofAsset, ({ workspace }, { assetId }) => shownSetUp(workspace, assetId)),

  /** What is recording follows the change at once. */
  save: procedure(
    ofAsset.extend({ changes: schemas.setUpChanges, passwords: schemas.logins }),
    async ({ workspace, monitor }, { assetId, changes, passwords }) => {
      saveMonitoring(workspace, assetId, changes, passwords)
      await monitor.follow(assetId, { newPasswords: passwords.length > 0 })
      return shownSetUp(workspace, assetId)
    },
  ),

  hasKeyring: procedure(nothing, hasKeyring),

  findDevices: procedure(nothing, ({ jobs }) => jobs.run('findDevices', {})),

  /** Without `record` the signals are only shown. Recording is taken up again after a restart. */
  connect: procedure(ofAsset.extend({ record: z.boolean() }), ({ monitor }, input) =>
    monitor.connect(input.assetId, input.record),
  ),

  disconnect: procedure(ofAsset, ({ monitor }, { assetId }) => monitor.disconnect(assetId)),

  /** For the command line. It settles when the recording ends. */
  acquire: procedure(acquisition, async ({ workspace, monitor }, input) =>
    (await import('../workflows/monitor/acquire.ts')).acquire(workspace, monitor, input),
  ),

  /** Each asset that this process is connected to. */
  connected: procedure(nothing, async ({ monitor }) => {
    await monitor.settled()
    return [...monitor.sessions].map(([assetId, { state, setUp }]) => ({
      assetId,
      recording: state.scheduled,
      sources: setUp.sources,
    }))
  }),

  status: procedure(ofAsset, async (context, { assetId }) => {
    const { monitor } = context
    // A measurement that is on its way in is about to be graded, along with any other change.
    if (!monitor.sessions.get(assetId)?.intake.isBusy()) await upToDate(context, [assetId])
    return monitoringStatus(context.workspace, monitor, assetId)
  }),

  signals: procedure(
    ofAsset.extend({ sensor: name.optional(), frameTime: z.number().optional() }),
    ({ monitor }, input) => monitor.sessions.get(input.assetId)?.signals.look(input) ?? null,
  ),

  /** What the detector finds in the latest frame. */
  regions: procedure(ofAsset, ({ monitor }, { assetId }) => {
    const session = monitor.sessions.get(assetId)
    const picture = session?.signals.picture()
    return picture ? session!.ingest.call('regions', picture.frame) : []
  }),

  capture: procedure(ofAsset, ({ monitor }, { assetId }) => monitor.session(assetId).captureNow()),

  controlRig: procedure(ofAsset.extend({ controls: rigControlsSchema }), ({ monitor }, input) =>
    monitor.session(input.assetId).controlRig(input.controls),
  ),

  /** What a page has captured from a sound card. False tells it that this is no longer wanted. */
  feedSound: procedure(
    ofAsset.extend({ deviceId: z.string(), page: z.string(), heard: schemas.heard }),
    async ({ monitor }, { assetId, deviceId, page, heard }) => {
      await monitor.settled()
      return monitor.sessions.get(assetId)?.feedSound(deviceId, page, heard) ?? false
    },
  ),

  calibrationInName: procedure(z.object({ label: z.string().max(1024) }), async (_, { label }) =>
    (await calibration()).calibrationInName(label),
  ),

  calibrators: procedure(nothing, async () => (await calibration()).CALIBRATORS),

  /** `rms` is the calibrator's, in the unit that the sensor should have. */
  checkCalibration: procedure(
    ofAsset.extend({ sensor: name, hz: positive(20_000), rms: positive(1e6) }),
    async ({ monitor }, { assetId, sensor, ...tone }) => {
      const waveform = await monitor.session(assetId).listenTo(sensor)
      return (await calibration()).checkAgainstCalibrator(waveform, tone)
    },
  ),

  thin: procedure(ofAsset.extend({ thinning: schemas.thinning }), ({ jobs }, input) =>
    jobs.run('thin', input),
  ),
}
