/** The velocities stored so far cut a line on the band's edge. A migration cannot work them out again. */
export default `
CREATE TABLE outdated_velocities (
  waveform_id INTEGER PRIMARY KEY REFERENCES waveform_samples ON DELETE CASCADE
) STRICT;

INSERT INTO outdated_velocities
SELECT id FROM waveforms JOIN waveform_samples ON waveform_id = id WHERE velocity_rms IS NOT NULL;
`
