export const diagnosis = {}
