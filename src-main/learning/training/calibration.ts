import { indexOfLargest, range, softmax, sum } from '../../signal/statistics.ts'

/** From 1/2 to 512, each 19% above the last. A linear model's raw logits run into the hundreds. */
const TEMPERATURES = range(41).map((step) => 2 ** (step / 4 - 1))

/** Mean cross-entropy, against targets that give `doubt` to the wrong classes. */
export function crossEntropy(logits: number[][], labels: number[], temperature = 1, doubt = 0) {
  const losses = logits.map((row, at) => {
    const costs = softmax(row, temperature).map((share) => -Math.log(Math.max(share, 1e-300)))
    const right = costs[labels[at]]
    return (1 - doubt) * right + (doubt * (sum(costs) - right)) / (row.length - 1)
  })
  return sum(losses) / losses.length
}

/**
 * The temperature at which confidence best matches how often the answer is right. A few
 * `measurements` all answered rightly prove little, so Laplace's rule keeps some doubt.
 */
export function fitTemperature(logits: number[][], labels: number[], measurements: number): number {
  if (logits.length === 0) return 1
  const doubt = 1 / (measurements + 2)
  const fits = TEMPERATURES.map((temperature) => -crossEntropy(logits, labels, temperature, doubt))
  return TEMPERATURES[indexOfLargest(fits)]
}
