import { describe, expect, it } from 'vitest'
import { ROUTE_FAULTS } from '../../../src-main/acquisition/plant/defect.ts'
import {
  ROUTE_VISITS,
  simulateMachine,
  simulateVisit,
} from '../../../src-main/acquisition/plant/route.ts'
import { envelope } from '../../../src-main/signal/envelope.ts'
import { indicators } from '../../../src-main/signal/indicators.ts'
import { amplitudeSpectrum } from '../../../src-main/signal/spectrum.ts'
import {
  indexOfLargest,
  largest,
  mean,
  median,
  range,
  smallest,
} from '../../../src-main/signal/statistics.ts'
import { MACHINE_CLASSES, ordersOf } from '../../../src-main/vocabulary.ts'

const [FIRST_SIGN, PLAIN] = [6, 10]

const machines = (count, fault = null) =>
  range(count).map((index) => simulateMachine({ seed: 1, index, fault }))
const withoutFault = ({ seed, index }) => simulateMachine({ seed, index })
const year = (machine) => range(ROUTE_VISITS).map((visit) => simulateVisit(machine, visit))
const figures = ({ waveforms: [waveform] }) => indicators(waveform)
const zoneCFrom = ({ machineClass }) => MACHINE_CLASSES[machineClass].limits[1]
const isOnDrive = ({ switchingHz }) => switchingHz !== null
const deviation = (values) => Math.sqrt(mean(values.map((value) => value ** 2)) - mean(values) ** 2)

function lineAt({ samples, rateHz }, hz) {
  const { amplitudes, stepHz } = amplitudeSpectrum(samples, rateHz, { maxLines: 16_384 })
  return largest([
    ...amplitudes.subarray(Math.floor((0.988 * hz) / stepHz), Math.ceil((1.012 * hz) / stepHz) + 1),
  ])
}

/** The reading of the faulty bearing in one direction, beside the same one without the fault. */
function pairAt(machine, direction, options = {}) {
  const at = machine.points.findIndex(
    (point) => point.bearing === machine.defect.bearing && point.direction === direction,
  )
  return [machine, withoutFault(machine)].map((one) => simulateVisit(one, PLAIN, options)[at])
}

describe('a simulated route', () => {
  it('gives the same visit whatever was made before it, and another for another seed', () => {
    const visit = (seed) => simulateVisit(simulateMachine({ seed, index: 7 }), 5, { seconds: 0.1 })
    const alone = visit(1)
    year(simulateMachine({ seed: 1, index: 7 }))
    expect(visit(1)).toEqual(alone)
    expect(visit(2)[0].waveforms[0].samples).not.toEqual(alone[0].waveforms[0].samples)
  })

  it('takes twelve points two minutes apart, about once a month', () => {
    const visits = year(simulateMachine({ seed: 1, index: 20 }))
    const [first] = visits
    expect(new Set(first.map(({ waveforms }) => waveforms[0].sensor)).size).toBe(12)
    expect(first.map(({ time }) => (time - first[0].time) / 60_000)).toEqual(
      range(12).map((at) => 2 * at),
    )
    const days = visits.slice(1).map(([{ time }], at) => (time - visits[at][0].time) / 86_400_000)
    expect(smallest(days)).toBeGreaterThanOrEqual(27)
    expect(largest(days)).toBeLessThanOrEqual(33)
  })

  it('runs a third of the machines on drives, and lets the others slip with their load', () => {
    expect(machines(300).filter(isOnDrive).length / 300).toBeCloseTo(1 / 3, 1)
    for (const machine of machines(15)) {
      const readings = year(machine)
        .flat()
        .toSorted((a, b) => a.load - b.load)
      const [light, heavy] = [readings[0].rpm, readings.at(-1).rpm]
      if (isOnDrive(machine)) {
        expect(heavy / light).toBeGreaterThan(1.15)
        expect(heavy / light).toBeLessThan(1.5)
      } else {
        expect(heavy).toBeLessThan(light)
        expect(light).toBeLessThan(6000 / machine.poles)
      }
    }
  })

  it('puts lines at the stated speed, at vane pass and at twice the mains', () => {
    const ratios = machines(20)
      .filter((machine) => !isOnDrive(machine))
      .map((machine) => {
        const visit = simulateVisit(machine, 0, { seconds: 2 })
        const prominence = ({ waveforms: [waveform] }, hz) =>
          lineAt(waveform, hz) / lineAt(waveform, 1.07 * hz)
        const [motor, driven] = [visit[0], visit[9]]
        return [
          prominence(motor, motor.rpm / 60),
          prominence(driven, (machine.vanes * driven.rpm) / 60),
          prominence(motor, 100),
        ]
      })
    for (const line of range(3)) expect(median(ratios.map((one) => one[line]))).toBeGreaterThan(5)
  })

  it('keeps healthy machines in zones A and B, with no impacts and no flaw', () => {
    const readings = machines(30).flatMap((machine) =>
      year(machine)
        .flat()
        .map((capture) => ({ ...figures(capture), limit: zoneCFrom(machine) })),
    )
    const shares = readings.map(({ velocityRms, limit }) => velocityRms / limit)
    expect(largest(shares)).toBeLessThan(1)
    expect(largest(shares)).toBeGreaterThan(0.7)
    expect(largest(readings.map(({ kurtosis }) => kurtosis))).toBeLessThan(3.5)
    expect(readings.filter(({ flaw }) => flaw)).toEqual([])
  })

  it('scatters the velocity by about 15% between visits, and the acceleration by more', () => {
    const histories = machines(15)
      .filter((machine) => !isOnDrive(machine))
      .flatMap((machine) => {
        const visits = year(machine)
        return range(12).map((point) => visits.map((visit) => figures(visit[point])))
      })
    const spreadOf = (key) =>
      mean(histories.map((history) => deviation(history.map((one) => Math.log(one[key])))))
    expect(spreadOf('velocityRms')).toBeGreaterThan(0.14)
    expect(spreadOf('velocityRms')).toBeLessThan(0.19)
    expect(spreadOf('rms')).toBeGreaterThan(spreadOf('velocityRms') + 0.02)
  })

  it('is the same machine at any rate and length', () => {
    const machine = simulateMachine({ seed: 1, index: 3 })
    const [usual, fine] = [{}, { rateHz: 25_600, seconds: 2 }].map(
      (options) => simulateVisit(machine, 2, options)[4],
    )
    expect(fine.waveforms[0].samples.length).toBe(51_200)
    for (const key of ['rms', 'velocityRms'])
      expect(figures(fine)[key] / figures(usual)[key]).toBeCloseTo(1, 1)
  })
})

describe('its faults', () => {
  it.each(ROUTE_FAULTS)('%s grows from unseen to plain, most of all at its own place', (fault) => {
    for (const machine of machines(8, fault)) {
      const key = ['unbalance', 'misalignment', 'looseness'].includes(fault)
        ? 'velocityRms'
        : 'peak'
      const read = (one, visit) => simulateVisit(one, visit).map((capture) => figures(capture)[key])
      const rises = (visit) => {
        const healthy = read(withoutFault(machine), visit)
        return read(machine, visit).map((value, at) => value / healthy[at])
      }
      expect(rises(FIRST_SIGN - 1)).toEqual(Array(12).fill(1))
      expect(median(rises(FIRST_SIGN))).toBeLessThan(1.1)
      expect(largest(rises(FIRST_SIGN))).toBeLessThan(1.5)
      expect(largest(rises(PLAIN))).toBeGreaterThan(2.5)
      expect(machine.defect.sensors).toContain(
        machine.points[indexOfLargest(read(machine, PLAIN))].sensor,
      )
    }
  })

  it.each([
    ['outer-race', ({ bpfo }) => bpfo],
    ['inner-race', ({ bpfi }) => bpfi],
    ['rolling-element', ({ bsf }) => 2 * bsf],
    ['cage', ({ ftf }) => ftf],
  ])('%s strikes at its bearing’s own frequency', (fault, orderOf) => {
    for (const machine of machines(6, fault)) {
      const order = orderOf(ordersOf(machine.bearings[machine.defect.bearing]))
      const [faulty, healthy] = pairAt(machine, 'vertical', { seconds: 2 }).map(
        ({ rpm, waveforms: [{ samples, rateHz }] }) =>
          lineAt(envelope(samples, rateHz, { lowHz: 1000, highHz: 6000 }), (order * rpm) / 60),
      )
      // A cage strikes so seldom that its energy spreads over a hundred harmonics.
      expect(faulty / healthy).toBeGreaterThan(fault === 'cage' ? 4 : 8)
    }
  })

  it.each([
    ['unbalance', 'horizontal', 1],
    ['misalignment', 'axial', 2],
    ['looseness', 'vertical', 6],
  ])('%s raises the %s line at order %d', (fault, direction, order) => {
    const rises = machines(9, fault).map((machine) => {
      const [faulty, healthy] = pairAt(machine, direction)
      const hz = (order * faulty.rpm) / 60
      return lineAt(faulty.waveforms[0], hz) / lineAt(healthy.waveforms[0], hz)
    })
    expect(median(rises)).toBeGreaterThan(2.5)
  })

  it('leaves the acceleration RMS all but unmoved by unbalance', () => {
    const rises = machines(9, 'unbalance').map((machine) => {
      const [faulty, healthy] = pairAt(machine, 'horizontal').map(figures)
      return faulty.rms / healthy.rms
    })
    expect(median(rises)).toBeLessThan(1.3)
  })
})
