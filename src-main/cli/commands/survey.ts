import type { Define } from '../definer.ts'

export function addSurveyCommands(define: Define): void {
  void define
}
