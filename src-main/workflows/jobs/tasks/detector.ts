export const detector = {}
