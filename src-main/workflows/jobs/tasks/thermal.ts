export const thermal = {}
