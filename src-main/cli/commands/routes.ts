import type { Define } from '../definer.ts'

export function addRouteCommands(define: Define): void {
  void define
}
