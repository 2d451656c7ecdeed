import { Outage } from './driver.ts'

/** The device with the wanted id, or else the only one: taking any of several could mix machines up. */
export function chooseDevice<Device extends { id: string }>(
  devices: Device[],
  wanted: string | null,
  title: string,
): Device {
  const fitting = devices.filter(({ id }) => wanted === null || id === wanted)
  if (fitting.length === 1) return fitting[0]
  const attached = devices.map(({ id }) => id).join(', ')
  if (fitting.length > 1) {
    const reason = `More than one ${title} is attached: ${attached}.`
    throw new Outage('settings', reason, 'Choose one in the set-up.')
  }
  throw new Outage(
    'unplugged',
    wanted === null ? `No ${title} is attached.` : `The ${title} ${wanted} is not attached.`,
    attached ? `Plug it in, or choose ${attached} in the set-up.` : 'Check its USB cable.',
  )
}
