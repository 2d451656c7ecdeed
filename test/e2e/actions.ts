import { afterEach, beforeEach, expect } from 'vitest'
import { launch } from './launch.ts'
import { RATE_HZ } from './recordings.ts'

/** Training and loading take what they take on a busy computer. */
const PATIENCE_MS = 120_000

/** The running app of the current test, with the page actions that tests share. */
export let app

/** Gives each test of a file its own app, and fails it on any error in the console. */
export function launchForEachTest() {
  beforeEach(async () => {
    app = await launch()
    app.page.setDefaultTimeout(PATIENCE_MS)
  })
  afterEach(async ({ task }) => {
    // A wait that timed out does not say what was on show instead.
    if (task.result.state === 'fail') console.error(await app.page.locator('body').ariaSnapshot())
    await app.close()
    expect(app.errors).toEqual([])
  })
}

export const button = (name, within = app.page) => within.getByRole('button', { name, exact: true })

export const panel = (name) => app.page.getByRole('region', { name, exact: true })

export const textOf = (locator) =>
  expect.poll(async () => (await locator.innerText()).replace(/\s+/g, ' '), { timeout: 20_000 })

export const openView = (name) => app.page.getByRole('link', { name, exact: true }).click()

export async function importRecordings(asset, folder) {
  const { page } = app
  await openView('Import')
  await page.getByLabel('Asset name').fill(asset)
  await app.choose(button('Folder…'), folder)
  await page.getByRole('checkbox', { name: 'column 2' }).click()
  await page.getByLabel('Sensor name of column 2').fill('drive end')
  await textOf(page.getByRole('status')).toBe('Choose the unit of “column 2”.')
  await page.getByLabel('Unit of column 2').selectOption('g')
  await textOf(page.getByRole('status')).toBe('State the sample rate.')
  await page.getByLabel('Sample rate').fill(String(RATE_HZ))
  await page.getByLabel('Time between measurements').fill('600')
  await page.getByRole('button', { name: /^Import \d+ measurement/ }).click()
  await button('Label the measurements').waitFor()
}

export async function cluster() {
  await button('Cluster into levels').click()
  await button('Undo: Clustering (baseline)').waitFor()
}

/** How many measurements have each level, from normal to fault. */
export const levelCounts = () =>
  expect.poll(
    async () => (await panel('Levels').locator('tbody th + td').allInnerTexts()).map(Number),
    { timeout: 20_000 },
  )

/** With the real mouse, between two places given as shares of the element's width and height. */
export async function drag(locator, from, to) {
  const { x, y, width, height } = await locator.boundingBox()
  const { mouse } = app.page
  await mouse.move(x + from[0] * width, y + from[1] * height)
  await mouse.down()
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 5 })
  await mouse.up()
}

/** Drops files or folders on the window, as the system's file manager does. */
export async function drop(...files) {
  const session = await app.page.context().newCDPSession(app.page)
  const event = { x: 700, y: 400, data: { items: [], files, dragOperationsMask: 1 } }
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, ...event })
  }
  await session.detach()
}
