export const safekeeping = {}
