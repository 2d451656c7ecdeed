import type { Define } from '../definer.ts'

export function addThermalCommands(define: Define): void {
  void define
}
