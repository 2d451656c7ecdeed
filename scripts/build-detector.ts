// Rebuilds the shipped detector from generated scenes: see models/README.md.
import { writeFileSync } from 'node:fs'
import { pretrainDetector } from '../src-main/workflows/detector/pretrain.ts'
import { shippedPath } from '../src-main/workflows/detector/shipped.ts'

const STEPS = 10_000
const STEPS_A_LINE = 500

let [step, total] = [0, 0]
const files = await pretrainDetector(STEPS, (_, loss) => {
  total += loss
  if (++step % STEPS_A_LINE > 0) return
  console.log(`Step ${step} of ${STEPS}: loss ${(total / STEPS_A_LINE).toFixed(3)}`)
  total = 0
})
writeFileSync(shippedPath('proposer'), files.proposer)
writeFileSync(shippedPath('head'), files.head)
