import type { Define } from '../definer.ts'

export function addAcquireCommands(define: Define): void {
  void define
}
