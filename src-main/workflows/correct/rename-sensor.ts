import { activeAlarms, endAlarm } from '../../history/alarms.ts'
import { listSensors } from '../../history/assets.ts'
import { renameSensor as rename } from '../../history/corrections/sensors.ts'
import { readingsOfSensor } from '../../history/corrections/stored-readings.ts'
import { lockAsset } from '../../history/locks.ts'
import { UserError } from '../../user-error.ts'
import { updateHealth } from '../health/update.ts'
import { correctAsset } from './correct-import.ts'
import type { TaskContext } from '../jobs/job.ts'

interface Request {
  assetId: number
  sensor: string
  name: string
  /** Where another sensor has that name, the two become one. */
  merges?: boolean
}

export async function renameSensor(context: TaskContext, request: Request) {
  const { workspace } = context
  const { assetId, name, merges } = request
  const sensors = listSensors(workspace, assetId)
  const [sensor, namesake] = [request.sensor, name].map((wanted) =>
    sensors.find((one) => one.name.toLowerCase() === wanted.toLowerCase()),
  )
  if (!sensor) {
    throw new UserError(
      `The asset has no sensor named "${request.sensor}".`,
      `It has ${sensors.map((one) => one.name).join(', ') || 'none yet'}.`,
    )
  }
  const isMerge = namesake !== undefined && namesake !== sensor
  if (isMerge && !merges) {
    throw new UserError(
      `The asset already has a sensor named "${namesake.name}".`,
      'If the two are one sensor, merge them (--merge). Otherwise choose another name.',
    )
  }
  if (!isMerge && merges) {
    throw new UserError(`The asset has no other sensor named "${name}".`, 'Check the name.')
  }
  let sentences = [`Renames "${sensor.name}" to "${name}".`]
  if (isMerge) {
    sentences = correctAsset(workspace, assetId, () => ({
      corrections: readingsOfSensor(workspace, assetId, sensor.id).map((reading) => ({
        reading,
        sensor: namesake.name,
      })),
      // No model has learnt anything wrong.
      storedAt: Infinity,
    }))
  } else {
    using lock = lockAsset(workspace, assetId, 'A sensor cannot be renamed')
    workspace.transaction(() => {
      rename(workspace, assetId, sensor, name)
      for (const { id, message } of activeAlarms(workspace, assetId)) {
        // Grading raises it anew, under the new name.
        if (message.includes(sensor.name)) endAlarm(workspace, id, Date.now(), 'withdrawn')
      }
    })
  }
  await updateHealth(context, { assetIds: [assetId] })
  return { assetId, sentences }
}
