import type { Define } from '../definer.ts'

export function addPlantCommands(define: Define): void {
  void define
}
