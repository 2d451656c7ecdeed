import type { Define } from '../definer.ts'

export function addAnalyzeCommands(define: Define): void {
  void define
}
