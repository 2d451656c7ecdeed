import type { FoundPicture, StoreRequest } from './types.ts'

/** Which words of its path the user has chosen to keep, as names of its place. */
export type Kept = Partial<Record<'asset' | 'viewpoint', boolean>>

type Placed = Pick<FoundPicture, 'words'> & { asset: string; viewpoint: string; kept?: Kept }

/** The words of paths that the user has chosen to keep. One that went to two places explains nothing. */
export function rulesFrom(pictures: Placed[], pattern: string): NonNullable<StoreRequest['rules']> {
  const agreed = (keyOf: (one: Placed) => string, key: keyof Kept) =>
    [...Map.groupBy(pictures, keyOf).values()].flatMap((alike) => {
      const chosen = alike.find(({ kept }) => kept?.[key])
      const word = chosen?.words[key]
      return word && alike.every((one) => one[key] === chosen[key]) ? { ...chosen, word } : []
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
