import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'
import { openDesktop } from './open-desktop.ts'
import { copyOfBuild } from './programs.ts'

const PATIENTLY = { timeout: 60_000, interval: 50 }

test('recording keeps the laptop awake, is asked about at closing, and resumes', async () => {
  const [build, workspace] = [copyOfBuild(), scratchFolder()]
  const first = await openDesktop(build, workspace)
  await first.call('monitoring.acquire', {
    asset: 'Rig',
    sources: ['rig'],
    count: 1,
    remember: true,
  })
  expect(await first.act('isKeptAwake')).toBe(false)
  await first.call('monitoring.connect', { assetId: 1, record: true })
  await expect.poll(() => first.act('isKeptAwake'), PATIENTLY).toBe(true)

  expect((await first.act('closeAndAnswer', 'Keep recording')).message).toContain('Rig')
  expect(await first.call('monitoring.connected')).toMatchObject([{ recording: true }])
  void first.act('closeAndAnswer', 'Quit')
  expect(await first.ended).toMatchObject({ code: 0 })

  const second = await openDesktop(build, workspace)
  await expect.poll(() => second.act('isKeptAwake'), PATIENTLY).toBe(true)
  await second.call('monitoring.disconnect', { assetId: 1 })
  await expect.poll(() => second.act('isKeptAwake'), PATIENTLY).toBe(false)
})
