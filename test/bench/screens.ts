import { launch } from '../e2e/launch.ts'
import { timeCommand } from './commands.ts'
import { WORKSPACES } from './workspaces.ts'

const panel = (name) => `section[aria-label="${name}"]`

/** Each view's address, and what shows once it is there to be read. */
const SCREENS = {
  'status/1': 'section[aria-label^="Trend at"] canvas',
  'live/1': panel('Where do the signals come from?'),
  'analyse/1': 'main canvas',
  'thermal/1': '.picture canvas',
  'label/1': `${panel('Levels')} tbody`,
  'train/1': panel('Past runs'),
  'report/1': `${panel('Assessments, latest first')} tbody tr`,
  import: panel('2. Recordings'),
  workspace: panel('Backup'),
  plant: 'main a[href="#/status/1"]',
}

/** In the page: the milliseconds from `start` until `selector` has been painted. */
export async function paintOf([hash, selector]) {
  const start = hash ? performance.now() : 0
  if (hash) location.hash = hash
  do {
    await new Promise(requestAnimationFrame)
    if (performance.now() - start > 20_000) throw new Error(`${selector} does not show.`)
  } while (!document.querySelector(selector))
  await new Promise((resolve) => setTimeout(resolve))
  return Math.round(performance.now() - start)
}

/** The first screen and each view in the real renderer. `busyMs` is the page's processor time. */
export async function benchScreens({ sizes = Object.keys(WORKSPACES) } = {}) {
  const rows = []
  for (const size of sizes) {
    const workspace = WORKSPACES[size]()
    timeCommand(workspace, 'overview')
    const { page, close, errors } = await launch({ workspace })
    const session = await page.context().newCDPSession(page)
    await session.send('Performance.enable', { timeDomain: 'threadTicks' })
    async function busyMs() {
      const { metrics } = await session.send('Performance.getMetrics')
      return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value
    }
    try {
      rows.push({
        size,
        screen: 'the first',
        ms: await page.evaluate(paintOf, ['', SCREENS.plant]),
      })
      for (const [screen, selector] of Object.entries(SCREENS)) {
        // What the last view still has to do is not this one's.
        await page.waitForTimeout(1500)
        const before = await busyMs()
        const ms = await page.evaluate(paintOf, [`#/${screen}`, selector])
        rows.push({ size, screen, ms, busyMs: Math.round((await busyMs()) - before) })
      }
    } finally {
      await close()
    }
    if (errors.length > 0) throw new Error(errors.join('\n'))
  }
  return rows
}
