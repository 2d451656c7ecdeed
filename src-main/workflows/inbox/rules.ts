import { ensureAsset, findAsset, updateAsset } from '../../history/assets.ts'
import { deleteRule, insertRule, listRules } from '../../history/inbox.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import type { InboxAnswer, InboxRule } from '../../vocabulary.ts'
import { nameKey, type KnownAsset, type Matcher } from './match.ts'

/** Two rules with one key answer the same question. */
function keyOf(rule: InboxRule): string {
  const word = ['pattern', 'reading'].includes(rule.kind) ? rule.word : nameKey(rule.word)
  return `${rule.kind} ${rule.kind === 'sensor' ? rule.asset : ''} ${word}`.toLowerCase()
}

/** The remembered rules, as the answers change them. What is stated of files adds up. */
export function rulesIn(remembered: InboxRule[], answers: InboxAnswer[]): InboxRule[] {
  const rules = new Map<string, InboxRule>()
  for (const rule of [...remembered, ...answers.flatMap((answer) => answer.rule ?? [])]) {
    const earlier = rules.get(keyOf(rule))
    const adds = rule.kind === 'reading' && earlier?.kind === 'reading'
    rules.set(
      keyOf(rule),
      adds ? { ...rule, reading: { ...earlier.reading, ...rule.reading } } : rule,
    )
  }
  return [...rules.values()]
}

/** The one asset that the user means by a name or a tag. */
export function assetNamed({ assetsNamed }: Matcher, name: string): KnownAsset {
  const found = assetsNamed(name)
  const asset = found.length === 1 ? found[0] : found.find((one) => one.name === name)
  if (asset) return asset
  throw new UserError(
    `${found.length > 0 ? 'Several assets have' : 'No asset has'} the name or tag "${name}".`,
    'Give an asset’s name as the register spells it, or add a new asset.',
  )
}

/** Creates the answers' new assets and remembers their rules. `matcher` knows those assets. */
export function rememberAnswers(workspace: Workspace, matcher: Matcher, answers: InboxAnswer[]) {
  workspace.transaction(() => {
    for (const { newAsset, tag } of answers) {
      if (!newAsset || findAsset(workspace, newAsset)?.simulated === false) continue
      updateAsset(workspace, ensureAsset(workspace, newAsset, false).id, { tag })
    }
    const stored = new Map(listRules(workspace).map((rule) => [keyOf(rule), rule]))
    for (const rule of rulesIn([...stored.values()], answers).filter((one) => !('id' in one))) {
      const name = 'asset' in rule && rule.asset ? assetNamed(matcher, rule.asset).name : null
      const earlier = stored.get(keyOf(rule))
      if (earlier) deleteRule(workspace, earlier.id)
      const isNeedless = answers.some(
        ({ newAsset, tag }) =>
          rule.kind === 'asset' && newAsset === name && [name, tag].includes(rule.word),
      )
      if (!isNeedless) insertRule(workspace, rule, name ? findAsset(workspace, name)!.id : null)
    }
  })
}

export function forgetRule(workspace: Workspace, id: number): null {
  if (deleteRule(workspace, id)) return null
  throw new UserError(`The inbox remembers no rule ${id}.`, 'Choose one from the list of rules.')
}
