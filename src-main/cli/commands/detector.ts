import type { Define } from '../definer.ts'

export function addDetectorCommands(define: Define): void {
  void define
}
