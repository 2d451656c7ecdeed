import { placeOfPassword, savePassword, type TypedLogin } from '../../history/passwords.ts'
import * as stored from '../../history/plant-broker.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import type { Unit } from '../../vocabulary.ts'
import { nameKey } from '../inbox/match.ts'
import { plantMatcher } from '../inbox/plant-matcher.ts'
import { rememberAnswers } from '../inbox/rules.ts'
import { forgetUnused } from '../monitor/set-up.ts'
import { noBroker, type BrokerFeed } from './broker-feed.ts'
import { filterOf } from './topics.ts'

/** With where its password is, but never the password. Null where no broker is set up. */
export function brokerStatus(workspace: Workspace, feed: BrokerFeed) {
  const broker = stored.readPlantBroker(workspace)
  if (!broker) return null
  const { setUp, isOn, stored: count, notStored, storedAt, outage } = broker
  return {
    setUp,
    isOn,
    stored: count,
    notStored,
    storedAt,
    outage,
    ...feed.state(),
    isListening: feed.isOn(),
    password: placeOfPassword(workspace.folder, setUp),
    unstored: stored.listUnstored(workspace),
  }
}

/** A feed that is running goes on with the new set-up. */
export async function saveBroker(
  workspace: Workspace,
  feed: BrokerFeed,
  setUp: stored.PlantBroker,
  passwords: TypedLogin[] = [],
): Promise<void> {
  filterOf(setUp.topics)
  const units = [...new Map(setUp.units.map((one) => [nameKey(one.sensor), one])).values()]
  stored.savePlantBroker(workspace, { ...setUp, units })
  for (const login of passwords) savePassword(workspace.folder, login)
  if (!feed.isOn()) return
  await feed.close()
  await feed.start()
}

export async function removeBroker(workspace: Workspace, feed: BrokerFeed): Promise<void> {
  await feed.close()
  const broker = stored.readPlantBroker(workspace)
  stored.deletePlantBroker(workspace)
  if (broker) forgetUnused(workspace, [broker.setUp])
}

export interface Assignment {
  topic: string
  asset?: string
  sensor?: string
  unit?: Unit
}

/** Answers what a listed topic asks. The answer holds for all topics and files with the same word. */
export async function assignTopic(workspace: Workspace, feed: BrokerFeed, given: Assignment) {
  const { setUp } = stored.readPlantBroker(workspace) ?? {}
  if (!setUp) throw noBroker()
  const asked = stored.listUnstored(workspace).find(({ topic }) => topic === given.topic)
  if (!asked?.need) {
    throw new UserError(
      asked ? `No answer can help: ${asked.reason}` : `"${given.topic}" is not among the unstored.`,
      asked ? 'Correct the gateway, or the broker’s set-up.' : 'Choose a topic from that list.',
    )
  }
  const { need, word } = asked
  const answer = given[need]
  if (!answer) throw new UserError(asked.reason, `State the ${need} that "${word}" stands for.`)
  if (need === 'unit') {
    const units = [...setUp.units, { sensor: word, unit: given.unit! }]
    await saveBroker(workspace, feed, { ...setUp, units })
  } else {
    const rule =
      need === 'asset'
        ? { kind: need, word, asset: answer }
        : { kind: need, word, asset: asked.asset!, sensor: answer }
    rememberAnswers(workspace, plantMatcher(workspace), [{ rule }])
  }
  stored.settleUnstored(workspace, asked)
}

/** For one command: until `count` messages are stored, or the feed is closed. */
export async function listenToBroker(feed: BrokerFeed, count = Infinity, password?: string) {
  const done = Promise.withResolvers<void>()
  let taken = 0
  let hasWorked = false
  const stopListening = feed.listen((news) => {
    if ('stored' in news && ++taken >= count) done.resolve()
    if (!('trouble' in news)) return
    hasWorked ||= news.trouble === null
    // What only the user can put right is not waited out, unless it has worked before.
    if (news.needsUser && !hasWorked) done.reject(new UserError(news.trouble!, 'Then try again.'))
  })
  try {
    await feed.start(password)
    await Promise.race([done.promise, feed.ended()]).finally(feed.close)
  } finally {
    stopListening()
  }
  return { stored: taken }
}
