/** Lists each distinct state once, and gives each item's place in that list. */
export function distinctStates<Item, State extends object>(
  items: Item[],
  stateOf: (item: Item) => State,
) {
  const states: State[] = []
  const places = new Map<string, number>()
  const state = items.map((item) => {
    const own = stateOf(item)
    const key = Object.values(own).join('\n')
    if (!places.has(key)) places.set(key, states.push(own) - 1)
    return places.get(key)!
  })
  return { states, state }
}
