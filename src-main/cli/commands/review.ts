import type { Define } from '../definer.ts'

export function addReviewCommands(define: Define): void {
  void define
}
