/** From an empty workspace to live signals. `fields` are by label; an object is a list's choice. */
export async function openLive({ page }, source, fields = {}) {
  page.setDefaultTimeout(120_000)
  await page.getByRole('button', { name: 'Record live…' }).click()
  await page.getByLabel('Asset name').fill('Pump 3')
  await page.getByLabel('Source', { exact: true }).selectOption({ label: source })
  await page.getByRole('button', { name: 'Continue' }).click()
  for (const [label, value] of Object.entries(fields)) {
    const field = page.getByRole('dialog').getByLabel(label, { exact: true })
    await (typeof value === 'string' ? field.fill(value) : field.selectOption(value))
  }
  await page.getByRole('button', { name: 'Save and connect' }).click()
  await page.getByRole('img', { name: 'Waveforms' }).waitFor()
}
