/**
 * The simulated gearbox's life with its default labels. An asset that the workspace already holds
 * is used as it is, since making one takes a minute and 4.4 GB.
 */
export async function labelledLife(api, { asset = 'gearbox', count = 8382 } = {}) {
  const held = (await api.assets.list()).assets.find(({ name }) => name === asset)
  const assetId = held?.id ?? (await api.imports.simulate({ asset, count, seed: 1 })).assetId
  const { points } = await api.labels.cluster({ assetId })
  if (points.length !== count) throw new Error(`"${asset}" holds ${points.length} measurements.`)
  return { assetId, points }
}
