export const photographs = {}
