import { expect, onTestFinished, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'
import { hasMosquitto, startBroker } from '../support/stand-ins/broker.ts'
import { writeFile } from '../support/write-files.ts'

test.skipIf(!hasMosquitto)('broker stores what it can place, and lists the rest', async () => {
  const broker = await startBroker()
  onTestFinished(() => broker.stop())
  const folder = scratchFolder()
  const { run, json } = commandLine(folder)
  writeFile('plant.csv', 'asset\nfan\n', folder)
  json('register plant.csv')
  const client = await broker.connect()
  for (const topic of ['plant/blower/DE', 'plant/fan/DE']) {
    const message = JSON.stringify({ rms: 2, time: '2024-03-05T10:00:00Z' })
    await client.publishAsync(topic, message, { qos: 1, retain: true })
  }
  await client.endAsync()
  const setUp = `--url ${broker.url} --topics plant/{asset}/{sensor} --new-sensors`
  const listened = run(`broker ${setUp} --unit DE=mm/s --field value=rms --count 1`)
  expect(listened.stdout, listened.stderr).toContain('Stored plant/fan/DE')
  expect(json('broker --assign plant/blower/DE --asset fan')).toMatchObject({
    stored: 1,
    unstored: [{ topic: 'plant/blower/DE', need: 'asset', isSettled: true }],
  })
})
