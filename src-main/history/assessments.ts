import type { Answer } from '../learning/answer.ts'
import type { Workspace } from './workspace.ts'

type AssessmentRow = [
  measurementId: number,
  answer: Answer['answer'],
  confidence: Answer['confidence'],
  stopped: number,
  unfamiliar: number,
  sensors: string,
  notes: string,
]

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

/** One model's answers by measurement id: all, or `only` these measurements'. */
export function listAssessments(
  workspace: Workspace,
  modelId: number | null,
  only?: number[],
): Map<number, Answer> {
  const rows = workspace
    .sql<AssessmentRow>(
      `SELECT measurement_id, answer, confidence, stopped, unfamiliar, sensors, notes
       FROM assessments WHERE model_id = @modelId
         ${only ? 'AND measurement_id IN (SELECT value FROM json_each(@only))' : ''}`,
    )
    .raw()
    .all({ modelId, only: JSON.stringify(only) })
  const answers = new Map<number, Answer>()
  for (const [id, answer, confidence, stopped, unfamiliar, sensors, notes] of rows) {
    answers.set(id, {
      answer,
      confidence,
      stopped: stopped === 1,
      unfamiliar: unfamiliar === 1,
      sensors: JSON.parse(sensors),
      notes: JSON.parse(notes),
    })
  }
  return answers
}
