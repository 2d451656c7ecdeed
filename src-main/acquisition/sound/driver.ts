import type { SoundSettings } from '../../vocabulary.ts'
import { lostSamples } from '../connection.ts'
import { Outage, type Driver, type Link } from '../driver.ts'
import { createInbox, type Inbox } from '../inbox.ts'
import type { SoundBlock } from '../source.ts'

const MOST_WAITING_BLOCKS = 500
const RAIL = 0.999

/** Takes the blocks that a screen captures, and puts them into the sensors' units. */
export function soundDriver(settings: SoundSettings): Driver {
  const { channels, label, rateHz } = settings
  let inbox: Inbox<SoundBlock & { arrived: number }> | undefined
  let now = () => 0

  async function run(link: Link) {
    inbox = createInbox()
    now = link.now
    try {
      for (let count = 0; ; count++) {
        const block = await inbox.take(link.signal)
        checkBlock(block, settings)
        if (count === 0) await link.connected(label)
        const inputs = channels.map(({ input }) => block.inputs[input])
        await link.samples({
          firstIndex: block.firstIndex,
          time: block.arrived - (1000 * inputs[0].length) / rateHz,
          waveforms: channels.map(({ sensor, kind, unit, fullScale }, at) => {
            return { sensor, kind, unit, rateHz, samples: inputs[at].map((one) => one * fullScale) }
          }),
          fullScales: channels.map(({ fullScale }) => fullScale),
          clipped: inputs.map((samples) => samples.some((one) => Math.abs(one) >= RAIL)),
          rpm: null,
          load: null,
        })
      }
    } finally {
      inbox = undefined
    }
  }

  return {
    run,
    quietSeconds: 5,
    receive(command) {
      if (!inbox) return
      if (command.type === 'sound-lost') {
        inbox.fail(new Outage(command.cause, command.reason, command.remedy))
      }
      if (command.type !== 'sound') return
      if (inbox.size() < MOST_WAITING_BLOCKS) inbox.put({ ...command.block, arrived: now() })
      else inbox.fail(lostSamples())
    },
  }
}

function checkBlock({ rateHz, inputs }: SoundBlock, settings: SoundSettings): void {
  const refuse = (what: string) =>
    new Outage('settings', `${settings.label} ${what}.`, 'Set the device up again.')
  if (rateHz !== settings.rateHz) throw refuse(`runs at ${rateHz} Hz, not ${settings.rateHz} Hz`)
  for (const { input, sensor } of settings.channels) {
    const samples = inputs[input]
    if (!samples?.length) throw refuse(`has no input for ${sensor}`)
    const isWhole = samples.length === inputs[0].length && samples.every(Number.isFinite)
    if (!isWhole) throw refuse(`sent broken samples for ${sensor}`)
  }
}
