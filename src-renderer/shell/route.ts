import { shallowRef } from 'vue'

export const ASSET_VIEWS = [
  'status',
  'live',
  'analyse',
  'thermal',
  'label',
  'train',
  'report',
] as const
export type AssetView = (typeof ASSET_VIEWS)[number]

const VIEWS = ['plant', 'import', 'workspace', ...ASSET_VIEWS] as const
type View = (typeof VIEWS)[number]

/** In the hash, such as `#/label/3`, because the desktop loads the page from a file. */
function currentRoute() {
  const [, name, id] = location.hash.split('/')
  return { view: VIEWS.find((view) => view === name) ?? 'plant', assetId: Number(id) || null }
}

export const route = shallowRef(currentRoute())
addEventListener('hashchange', () => (route.value = currentRoute()))

export const link = (view: View, assetId?: number) => `#/${view}${assetId ? `/${assetId}` : ''}`

export function go(view: View, assetId?: number): void {
  location.hash = link(view, assetId)
}
