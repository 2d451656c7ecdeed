import type { Define } from '../definer.ts'

export function addFeedCommands(define: Define): void {
  void define
}
