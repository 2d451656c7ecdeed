import { expect, test } from 'vitest'
import { rulesFrom } from '../../src-renderer/survey/remembered.ts'

test('only a word that was explained in one way is remembered', () => {
  const placed = (word, asset) => ({ words: { asset: word }, asset, viewpoint: 'side' })
  const pictures = [
    placed('P1', 'Pump 1'),
    placed('DCIM', 'Pump 1'),
    placed('DCIM', 'Fan'),
    placed('Fan', 'Fan'),
  ]
  expect(rulesFrom(pictures, '')).toEqual([{ kind: 'asset', word: 'P1', asset: 'Pump 1' }])
})
