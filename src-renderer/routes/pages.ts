import { computed } from 'vue'
import { link, route } from '../shell/route.ts'

/** Below a route's own `#/routes/3` lie such as `#/routes/edit/3` and `#/routes/walk/12`. */
type Page = 'edit' | 'walk' | 'summary'

export const pageLink = (page: Page, id?: number) => `${link('routes')}/${page}/${id ?? ''}`

export function openPage(page: Page, id?: number): void {
  location.hash = pageLink(page, id)
}

export const shownPage = computed(() => {
  const { itemId } = route.value
  const [, , name, id] = location.hash.split('/')
  return itemId ? { name: 'route', id: itemId } : { name, id: Number(id) || null }
})
