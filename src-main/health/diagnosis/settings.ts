/** Raise this when a rule or its wording changes, so that stored findings are made again. */
export const RULES_VERSION = 4

/** A baseline within this share of the speed has comparable amplitudes. */
export const SAME_SPEED = 0.1
