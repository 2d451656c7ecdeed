import { feedSoundCards } from './feed.ts'

// A recording outlasts the page, but its sound cards need one. The shell reports any failure.
feedSoundCards().catch(() => {})
