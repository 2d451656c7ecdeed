import type { Verdict } from '../../health/verdict.ts'
import { listRepairs } from '../../history/events.ts'
import { lastStoredId } from '../../history/measurements.ts'
import { storeOverrule } from '../../history/overrules.ts'
import type { Workspace } from '../../history/workspace.ts'
import { findingTitle, type Level } from '../../vocabulary.ts'

/** Puts the engineer's level in place of `verdict`'s, and notes what that rested on. */
export function overrule(
  workspace: Workspace,
  { assetId, level, note }: { assetId: number; level: Level; note: string },
  verdict: Verdict,
): void {
  const seen = {
    sources: verdict.sources.map(({ source, level, value }) => ({ source, level, value })),
    findings: verdict.findings.map(findingTitle),
    repairId: listRepairs(workspace, assetId).at(-1)?.id ?? null,
  }
  const afterId = lastStoredId(workspace, assetId)
  storeOverrule(workspace, assetId, { level, note, time: Date.now(), afterId, seen })
}
