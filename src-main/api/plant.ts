export const plant = {}
