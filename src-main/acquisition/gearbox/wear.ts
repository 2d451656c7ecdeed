import type { Random } from '../../signal/random.ts'
import { between } from './chance.ts'

/** New surfaces are this much rougher, and smooth out over this share of the life. */
const RUN_IN_EXCESS = 0.22
const RUN_IN_AGE = 0.015

interface Knot {
  age: number
  size: number
}

/**
 * One bearing's wear, from 0 to 1, against its age, from 0 to 1. A spall creeps while its edges
 * are rolled smooth and jumps when a flake breaks off, so the curve is plateaus and steps.
 */
export function createWearCurve(random: Random): (age: number) => number {
  const firstFlake = between(random, 0.57, 0.64)
  const secondFlake = firstFlake + between(random, 0.1, 0.13)
  const thirdFlake = secondFlake + between(random, 0.06, 0.09)
  const step = (age: number, before: number, after: number): Knot[] => [
    { age, size: before },
    { age: age + between(random, 0.002, 0.005), size: after },
  ]
  const knots = [
    { age: 0, size: 0 },
    // A pit comes first: it shows in the envelope before it shows in the RMS.
    { age: firstFlake - between(random, 0.03, 0.06), size: 0 },
    ...step(firstFlake, 0.025, 0.165),
    ...step(secondFlake, 0.195, 0.38),
    ...step(thirdFlake, 0.42, 0.82),
    { age: 1, size: 1 },
  ]
  return (age) => interpolate(knots, age)
}

export function roughnessAt(age: number): number {
  return 1 + RUN_IN_EXCESS * Math.exp(-age / RUN_IN_AGE)
}

function interpolate(knots: Knot[], age: number): number {
  const next = knots.findIndex((knot) => knot.age > age)
  if (next < 0) return knots[knots.length - 1].size
  const [from, to] = [knots[next - 1], knots[next]]
  return from.size + ((to.size - from.size) * (age - from.age)) / (to.age - from.age)
}
