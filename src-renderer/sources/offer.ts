/**
 * Gives a function that fills `fields` with what is known of an asset. It leaves alone whatever the
 * user has changed since the last offer, unless it is to start `afresh`.
 */
export function offerTo<Fields extends object>(fields: Fields) {
  let offered = { ...fields }
  return (offer: Partial<Fields>, afresh = false): void => {
    for (const key of Object.keys(offer) as (keyof Fields)[]) {
      if (afresh || Object.is(fields[key], offered[key])) fields[key] = offer[key]!
    }
    offered = { ...offered, ...offer }
  }
}
