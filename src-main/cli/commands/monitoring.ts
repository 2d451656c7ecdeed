import { Option, type Command } from 'commander'
import { passwordNotStored } from '../../history/passwords.ts'
import { figure } from '../../reports/wording.ts'
import { ALARM_KINDS, LEVELS, type AlarmLimits, type MonitoringSetUp } from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { choiceOption, limitOption, numberOption, withAsset } from '../options.ts'
import { lines } from '../text.ts'

type Limit = number | 'auto'

interface Options extends Partial<Pick<AlarmLimits, 'level' | 'zone'>> {
  change?: Limit
  velocity?: Limit
  temperature?: Limit
  persistence?: number
  hysteresis?: number
  off?: string
  publish?: string
  topic: string
  username?: string
  storeUnencrypted?: boolean
  caFile?: string
  thinAfter?: number
  keepEvery: number
  reserve?: number
}

export const unencryptedOption = () =>
  new Option('--store-unencrypted', 'where there is no keyring, keep the password in a plain file')

const withOptions = (command: Command) =>
  command
    .addOption(numberOption('--level <1-3>', 'alarm from this level'))
    .addOption(choiceOption('--zone <zone>', 'alarm from this ISO zone', ['B', 'C', 'D']))
    .addOption(limitOption('--change <ratio>', 'alarm above this multiple of the baseline’s RMS'))
    .addOption(limitOption('--velocity <mm/s>', 'alarm this far over the baseline’s velocity'))
    .addOption(limitOption('--temperature <rise>', 'alarm above this rise, in °C'))
    .addOption(numberOption('--persistence <n>', 'measurements that it takes to raise or clear'))
    .addOption(numberOption('--hysteresis <share>', 'how far below its limit an alarm clears'))
    .option(
      '--off <kinds>',
      `alarms not to check, of ${Object.keys(ALARM_KINDS).join(',')}; or none`,
    )
    .option('--publish <url>', 'send levels and alarms to this MQTT broker; or none')
    .option('--topic <prefix>', 'under this topic', 'millwright')
    .option('--username <name>', 'as this user, with the password in MILLWRIGHT_SOURCE_PASSWORD')
    .addOption(unencryptedOption())
    .option('--ca-file <pem>', 'trusting this certificate authority')
    .addOption(numberOption('--thin-after <days>', 'drop older waveforms, for good; 0 keeps all'))
    .addOption(numberOption('--keep-every <hours>', 'but keep one in every so many').default(1))
    .addOption(numberOption('--reserve <mb>', 'pause storing when the disk has less free'))

export function addMonitoringCommands(define: Define): void {
  define<Options>({
    usage: 'monitoring',
    summary: 'show or change an asset’s alarm limits, publishing and thinning; show disk use',
    configure: (command) => withOptions(withAsset(command)),
    async run({ api, options, assetId: find }) {
      const assetId = await find()
      const changes = changesFrom(options, (await api.monitoring.setUp({ assetId })).setUp.limits)
      const password = process.env.MILLWRIGHT_SOURCE_PASSWORD
      const passwords =
        changes.publish && password
          ? [{ ...changes.publish, password, unencrypted: options.storeUnencrypted }]
          : []
      const { setUp, withPassword } = await api.monitoring.save({ assetId, changes, passwords })
      if (withPassword.some(({ place }) => place === 'memory')) throw passwordNotStored()
      const { thinning } = changes
      const { thinned = 0 } = thinning ? await api.monitoring.thin({ assetId, thinning }) : {}
      const { disk } = await api.monitoring.status({ assetId })
      const days = disk.daysLeft === null ? '' : `, enough for ${Math.floor(disk.daysLeft)} days`
      const text = lines(
        await describe(setUp),
        thinning && `Thinned ${thinned} measurements.`,
        `Disk: ${figure(disk.usedBytes / 1e9)} GB used, ${figure(disk.freeBytes / 1e9)} GB free${days}.`,
      )
      return { json: { ...setUp, thinned, disk }, text }
    },
  })
}

const limitOf = (given: Limit | undefined, before: number | null) =>
  given === 'auto' ? null : (given ?? before)

function changesFrom(options: Options, before: AlarmLimits): Partial<MonitoringSetUp> {
  const { publish: url, topic, username = null, caFile = null, thinAfter, off } = options
  const limits = {
    level: options.level ?? before.level,
    zone: options.zone ?? before.zone,
    change: limitOf(options.change, before.change),
    velocityMmPerS: limitOf(options.velocity, before.velocityMmPerS),
    temperatureK: limitOf(options.temperature, before.temperatureK),
    persistence: options.persistence ?? before.persistence,
    hysteresis: options.hysteresis ?? before.hysteresis,
    off: (off?.split(',').filter((kind) => kind !== 'none') as AlarmLimits['off']) ?? before.off,
  }
  const thinning = { afterDays: thinAfter!, keepEveryHours: options.keepEvery }
  return {
    limits,
    reserveMegabytes: options.reserve,
    ...(url && { publish: url === 'none' ? null : { url, topic, username, caFile } }),
    ...(thinAfter !== undefined && { thinning: thinAfter === 0 ? null : thinning }),
  }
}

async function describe({ sources, limits, publish, thinning, ...times }: MonitoringSetUp) {
  const { describeSource } = await import('../../acquisition/source-text.ts')
  const limit = (value: number | null, unit: string) =>
    value === null ? 'auto' : `${value} ${unit}`
  return lines(
    `Sources: ${sources.map(describeSource).join('; ') || 'none'}`,
    `Schedule: ${times.recordSeconds} s every ${times.intervalSeconds} s`,
    `Alarms: from ${LEVELS[limits.level].name.toLowerCase()}, zone ${limits.zone}`,
    `Over the baseline: RMS ${limit(limits.change, '×')}, velocity ${limit(limits.velocityMmPerS, 'mm/s')}, temperature ${limit(limits.temperatureK, '°C')}`,
    `Persistence: ${limits.persistence} measurements; hysteresis: ${figure(100 * limits.hysteresis)}%`,
    limits.off.length > 0 && `Not checked: ${limits.off.join(', ')}`,
    publish && `Publishing to ${publish.url} under ${publish.topic}`,
    thinning &&
      `Thinning after ${thinning.afterDays} days, keeping one in ${thinning.keepEveryHours} h`,
  )
}
