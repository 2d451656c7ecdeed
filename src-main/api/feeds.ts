import { z } from 'zod'
import { brokerSchema, mqttFields } from '../acquisition/settings.ts'
import * as stored from '../history/plant-broker.ts'
import { UNITS } from '../vocabulary.ts'
import { logins, password } from './monitoring-schemas.ts'
import { feedTroubles } from './plant-feeds.ts'
import { procedure, type Context } from './procedure.ts'
import { keysOf, name, nothing, whole } from './schemas.ts'

const unit = z.enum(keysOf(UNITS))

const setUp = brokerSchema.extend({
  topics: z.string().trim().min(1, 'must not be empty'),
  fields: mqttFields,
  units: z
    .array(z.object({ sensor: name, unit }))
    .max(1000, 'must be at most 1000')
    .default([]),
  addsSensors: z.boolean().default(false),
})

const workflow = () => import('../workflows/broker/set-up.ts')

const status = async ({ workspace, feeds }: Context) =>
  (await workflow()).brokerStatus(workspace, feeds.broker)

export const feeds = {
  troubles: procedure(nothing, feedTroubles),

  broker: procedure(nothing, status),

  /** It connects to nothing, unless the broker is being listened to already. */
  saveBroker: procedure(z.object({ setUp, passwords: logins }), async (context, input) => {
    const { saveBroker } = await workflow()
    await saveBroker(context.workspace, context.feeds.broker, input.setUp, input.passwords)
    return status(context)
  }),

  /** Switched on, it is listened to whenever the screens are open. */
  switchBroker: procedure(z.object({ isOn: z.boolean() }), async (context, { isOn }) => {
    await (isOn ? context.feeds.broker.start() : context.feeds.broker.close())
    stored.switchPlantBroker(context.workspace, isOn)
    if (!isOn) stored.endOutage(context.workspace, Date.now())
    return status(context)
  }),

  removeBroker: procedure(nothing, async (context) => {
    await (await workflow()).removeBroker(context.workspace, context.feeds.broker)
    return null
  }),

  assignTopic: procedure(
    z.object({ asset: name, sensor: name, unit }).partial().extend({ topic: z.string() }),
    async (context, input) => {
      await (await workflow()).assignTopic(context.workspace, context.feeds.broker, input)
      return status(context)
    },
  ),

  clearUnstored: procedure(nothing, (context) => {
    stored.clearUnstored(context.workspace)
    return status(context)
  }),

  listen: procedure(
    z.object({ count: whole(1, 1e9).optional(), password: password.optional() }),
    async ({ feeds }, input) =>
      (await workflow()).listenToBroker(feeds.broker, input.count, input.password),
  ),
}
