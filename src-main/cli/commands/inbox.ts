import type { Define } from '../definer.ts'

export function addInboxCommands(define: Define): void {
  void define
}
