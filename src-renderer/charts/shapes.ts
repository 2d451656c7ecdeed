/** SVG paths in a 10 × 10 box, for both the plots and their keys. */
export const SHAPES = {
  circle: 'M0 5a5 5 0 1 0 10 0a5 5 0 1 0 -10 0z',
  triangle: 'M5 0L10 10H0z',
  diamond: 'M5 0L10 5L5 10L0 5z',
  rect: 'M0 0H10V10H0z',
  pause: 'M0 0H3.5V10H0zM6.5 0H10V10H6.5z',
  cross: 'M1.5 0L5 3.5L8.5 0L10 1.5L6.5 5L10 8.5L8.5 10L5 6.5L1.5 10L0 8.5L3.5 5L0 1.5z',
}

export type Shape = keyof typeof SHAPES
