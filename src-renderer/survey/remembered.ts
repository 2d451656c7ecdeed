import type { FoundPicture, StoreRequest } from './types.ts'

type Placed = Pick<FoundPicture, 'words'> & { asset: string; viewpoint: string }

/** The words of paths that the user has explained. One that went to two places explains nothing. */
export function rulesFrom(pictures: Placed[], pattern: string): NonNullable<StoreRequest['rules']> {
  const agreed = (keyOf: (one: Placed) => string, key: 'asset' | 'viewpoint') =>
    [...Map.groupBy(pictures, keyOf).values()].flatMap(([first, ...others]) => {
      const word = first.words[key]
      const isNews = word && word !== first[key] && others.every((one) => one[key] === first[key])
      return isNews ? { ...first, word } : []
    })
  const assets = agreed(({ words }) => words.asset ?? '', 'asset')
  const viewpoints = agreed(
    ({ asset, words }) => JSON.stringify([asset, words.viewpoint]),
    'viewpoint',
  )
  return [
    ...(pattern ? [{ kind: 'pattern' as const, word: pattern }] : []),
    ...assets.map(({ word, asset }) => ({ kind: 'asset' as const, word, asset })),
    ...viewpoints.map(({ word, asset, viewpoint }) => ({
      kind: 'sensor' as const,
      word,
      asset,
      sensor: viewpoint,
    })),
  ]
}
