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

const PLANT_VIEWS = ['review', 'cases', 'routes', 'inbox', 'survey', 'register'] as const

const VIEWS = ['plant', 'import', 'workspace', ...PLANT_VIEWS, ...ASSET_VIEWS] as const
type View = (typeof VIEWS)[number]

/** In the hash, such as `#/label/3`, because the desktop loads the page from a file. */
function currentRoute() {
  const [, name, id] = location.hash.split('/')
  const view = VIEWS.find((view) => view === name) ?? 'plant'
  const ofPlant = PLANT_VIEWS.some((one) => one === view)
  const number = Number(id) || null
  /** `itemId` is what one of the plant's views has open, such as a case. */
  return { view, assetId: ofPlant ? null : number, itemId: ofPlant ? number : null }
}

export const route = shallowRef(currentRoute())
addEventListener('hashchange', () => (route.value = currentRoute()))

export const link = (view: View, assetId?: number) => `#/${view}${assetId ? `/${assetId}` : ''}`

export function go(view: View, assetId?: number): void {
  location.hash = link(view, assetId)
}
