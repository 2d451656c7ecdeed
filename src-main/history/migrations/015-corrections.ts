/** What it takes to correct a past import, and to undo no more than it. */
export default `
-- The unit that a reading came in. Null for a value: its indicator's. For a waveform: not known.
ALTER TABLE waveforms ADD COLUMN given_unit TEXT;
ALTER TABLE overall_values ADD COLUMN given_unit TEXT;

-- 1: its speed was typed at import, and follows the set-up's.
ALTER TABLE waveforms ADD COLUMN typed_speed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spectra ADD COLUMN typed_speed INTEGER NOT NULL DEFAULT 0;

-- A digest of its first samples, by which a copy that was cut off is found.
ALTER TABLE waveforms ADD COLUMN opening BLOB;
CREATE INDEX waveforms_by_opening ON waveforms (opening, sample_count) WHERE opening NOT NULL;

-- 1: it may have learnt from readings whose sensor, rate or unit has been corrected since.
ALTER TABLE models ADD COLUMN is_outdated INTEGER NOT NULL DEFAULT 0;

-- An alarm may also be withdrawn, and a column's check cannot be changed in place.
ALTER TABLE alarms RENAME COLUMN ending TO old_ending;
ALTER TABLE alarms ADD COLUMN ending TEXT CHECK (ending IN ('cleared', 'worsened', 'closed', 'withdrawn'));
UPDATE alarms SET ending = old_ending;
ALTER TABLE alarms DROP COLUMN old_ending;

-- What an import brought that was already stored. It stays when the first to bring it is undone.
CREATE TABLE repeated_records (
  digest BLOB NOT NULL,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  PRIMARY KEY (import_id, digest)
) STRICT, WITHOUT ROWID;
CREATE TABLE repeated_values (
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  sensor_id INTEGER NOT NULL REFERENCES sensors ON DELETE CASCADE,
  first_time INTEGER NOT NULL,
  last_time INTEGER NOT NULL
) STRICT;
CREATE INDEX repeated_values_by_import ON repeated_values (import_id);

-- The asset's settings that an import stated.
CREATE TABLE imported_settings (
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  setting TEXT NOT NULL,
  old_value TEXT NOT NULL, -- JSON, as is the next
  new_value TEXT NOT NULL,
  PRIMARY KEY (import_id, setting)
) STRICT, WITHOUT ROWID;

-- Files that imports rejected, until they are stored or the list is cleared.
CREATE TABLE rejections (
  path TEXT PRIMARY KEY,
  time INTEGER NOT NULL,
  reason TEXT NOT NULL
) STRICT;
`
