import type { Define } from '../definer.ts'

export function addSafekeepingCommands(define: Define): void {
  void define
}
