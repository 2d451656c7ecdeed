import type { Answer } from '../learning/answer.ts'
import type { Workspace } from './workspace.ts'

interface AssessmentRow extends Pick<Answer, 'answer' | 'confidence'> {
  measurementId: number
  stopped: number
  unfamiliar: number
  sensors: string
  notes: string
}

export function saveAssessments(
  workspace: Workspace,
  modelId: number,
  answers: { measurementId: number; answer: Answer }[],
): void {
  const insert = workspace.sql('INSERT OR REPLACE INTO assessments VALUES (?,?,?,?,?,?,?,?,?)')
  workspace.transaction(() => {
    for (const { measurementId, answer } of answers) {
      insert.run(
        modelId,
        measurementId,
        Date.now(),
        answer.answer,
        answer.confidence,
        Number(answer.stopped),
        Number(answer.unfamiliar),
        JSON.stringify(answer.sensors),
        JSON.stringify(answer.notes),
      )
    }
  })
}

/** One model's answers, by measurement id. */
export function listAssessments(workspace: Workspace, modelId: number | null): Map<number, Answer> {
  const rows = workspace
    .sql<AssessmentRow>(
      `SELECT measurement_id AS measurementId, answer, confidence, stopped, unfamiliar, sensors,
         notes
       FROM assessments WHERE model_id = ?`,
    )
    .all(modelId)
  return new Map(
    rows.map((row) => [
      row.measurementId,
      {
        answer: row.answer,
        confidence: row.confidence,
        stopped: row.stopped === 1,
        unfamiliar: row.unfamiliar === 1,
        sensors: JSON.parse(row.sensors) as string[],
        notes: JSON.parse(row.notes) as string[],
      },
    ]),
  )
}
