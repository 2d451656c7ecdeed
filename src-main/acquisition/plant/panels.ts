import { range } from '../../signal/statistics.ts'
import { DAY_MS, type Capture } from '../../vocabulary.ts'
import { createCanvas, glow, HEIGHT, paint, WIDTH } from '../scenes/canvas.ts'
import type { Dice } from '../scenes/dice.ts'
import { thermogram } from '../scenes/photograph.ts'
import { bar, boundsOf, disc, place, placePoint, type Shape } from '../scenes/shapes.ts'
import { diceFor } from './design.ts'
import type { Listed } from './roster.ts'
import type { Simulation } from './year.ts'

/** A switchboard whose sets of three fuses are pictured with a hand-held camera. */
export interface SurveyedPanel extends Listed {
  viewpoints: string[]
  /** A fuse clip that is working loose, and how many kelvin too warm it is at each survey. */
  looseClip?: { viewpoint: string; phase: number; excessK: number[] }
}

const SUBSTATION = { area: 'Substation', criticality: 'high' } as const

export const SURVEYED_PANELS: SurveyedPanel[] = [
  { ...SUBSTATION, name: 'Switchboard 1', tag: 'E-501', viewpoints: ['incomer', 'boiler feeder'] },
  {
    ...SUBSTATION,
    name: 'Switchboard 2',
    tag: 'E-502',
    viewpoints: ['conveyor feeder', 'incomer'],
    looseClip: { viewpoint: 'conveyor feeder', phase: 1, excessK: [0, 0, 11] },
  },
]

export const SURVEY_DAYS = 120
const [SURVEYS, LAST_DAYS_AGO, PICTURE_MINUTES] = [3, 3, 3]

/** How much warmer than the room a sound fuse is at rated load, in kelvin. */
const RATED_RISE = 14

const PHASES = [-42, 0, 42]

/** One fuse between its clips, upright about the picture's centre. */
const fuseAt = (x: number, rise: number): Shape[] => [
  { x, y: 0, length: 22, breadth: 52, rise, roundness: 0.25, curve: 0.15 * rise },
  ...[-32, 32].flatMap((y) => [
    { x, y, length: 17, breadth: 13, rise: 0.8 * rise, roundness: 0.3 },
    disc({ x, y }, 6, 0.55 * rise),
  ]),
]

/** The camera is never held twice alike. */
function pictureOf(dice: Dice, load: number, excessK: number[]) {
  const pose = {
    x: WIDTH / 2 + dice.between(-4, 4),
    y: HEIGHT / 2 + dice.between(-3, 3),
    angle: dice.between(-0.025, 0.025),
    scale: 1,
  }
  const rise = RATED_RISE * (load / 100) ** 2
  const fittings: Shape[] = [
    { x: 0, y: 0, length: 150, breadth: 104, rise: 0.15 * rise, roundness: 0.08 },
    { x: -66, y: -40, length: 10, breadth: 14, rise: 0.45 * rise },
    bar({ x: -90, y: 60 }, { x: 50, y: 60 }, 5, 0.3 * rise),
    ...PHASES.map((x) => bar({ x, y: -90 }, { x, y: 90 }, 7, 0.5 * rise)),
  ]
  const canvas = createCanvas()
  paint(canvas, place(fittings, pose))
  const regions = PHASES.map((x, phase) => {
    const fuse = place(fuseAt(x, rise + dice.between(-0.15, 0.15)), pose)
    paint(canvas, fuse)
    // The clip then stands that far above the warmest of a sound fuse.
    const heat = excessK[phase] && excessK[phase] + 0.2 * rise
    glow(canvas, placePoint({ x, y: -29 }, pose), 11, heat, 0.2)
    return { name: `L${phase + 1}`, box: boundsOf(fuse) }
  })
  return { frame: thermogram(canvas, dice, 0.3 * rise), regions }
}

/** For each survey, oldest first, a picture from each viewpoint with a box on each fuse. */
export function simulateSurveys(panel: SurveyedPanel, { seed, now }: Simulation) {
  const { viewpoints, looseClip } = panel
  const place = SURVEYED_PANELS.indexOf(panel)
  return range(SURVEYS).map((survey) => {
    const daysAgo = LAST_DAYS_AGO + SURVEY_DAYS * (SURVEYS - 1 - survey)
    const start = new Date(now - daysAgo * DAY_MS).setHours(10 + place, 0, 0, 0)
    return viewpoints.map((sensor, at) => {
      const dice = diceFor(seed, place, survey, at)
      const load = Math.round(dice.between(72, 80))
      const clip = looseClip?.viewpoint === sensor ? looseClip : null
      const excessK = PHASES.map((_, phase) => (clip?.phase === phase ? clip.excessK[survey] : 0))
      const { frame, regions } = pictureOf(dice, load, excessK)
      const time = start + at * PICTURE_MINUTES * 60_000
      const frames = [{ ...frame, sensor }]
      const capture: Capture = { time, rpm: null, load, waveforms: [], frames }
      return { capture, regions }
    })
  })
}
