import type { Define } from '../definer.ts'

export function addRegisterCommands(define: Define): void {
  void define
}
