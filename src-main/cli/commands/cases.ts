import type { Define } from '../definer.ts'

export function addCaseCommands(define: Define): void {
  void define
}
