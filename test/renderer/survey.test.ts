import { expect, test } from 'vitest'
import { rulesFrom } from '../../src-renderer/survey/remembered.ts'

test('only a word that was chosen, and explained in one way, is remembered', () => {
  const placed = (word, asset, isKept = true) => ({
    words: { asset: word, viewpoint: 'IR' },
    asset,
    viewpoint: 'side',
    kept: { asset: isKept },
  })
  const pictures = [
    placed('P1', 'Pump 1'),
    placed('DCIM', 'Pump 1'),
    placed('DCIM', 'Fan'),
    placed('100_FLIR', 'Fan', false),
  ]
  expect(rulesFrom(pictures, '')).toEqual([{ kind: 'asset', word: 'P1', asset: 'Pump 1' }])
})
