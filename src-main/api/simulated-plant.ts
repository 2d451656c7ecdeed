export const simulatedPlant = {}
