import { feedSoundCards } from './feed.ts'

/** Another page may have started a recording, and then have been closed. */
const LOOK_EVERY_MS = 10_000

// A recording outlasts the page, but its sound cards need one. The shell reports any failure.
const look = () => feedSoundCards().catch(() => {})
void look()
setInterval(look, LOOK_EVERY_MS)
