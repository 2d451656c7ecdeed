/** Each reading has its own time, and may be overall values or a spectrum. */
export default `
ALTER TABLE measurements ADD COLUMN drive_hz REAL;
-- Orders undated measurements where their ids do not. Null is the id.
ALTER TABLE measurements ADD COLUMN sequence REAL;
-- 1: it was cut from the same recording as the measurement before it.
ALTER TABLE measurements ADD COLUMN later_piece INTEGER NOT NULL DEFAULT 0;
-- 1: its clock time lay over a day ahead when it was stored.
ALTER TABLE measurements ADD COLUMN future INTEGER NOT NULL DEFAULT 0;
-- The time of its last reading, frames aside, where that is after its own.
ALTER TABLE measurements ADD COLUMN until INTEGER;
-- 1: a scheduled recording or a round, which is no part of a visit.
ALTER TABLE measurements ADD COLUMN complete INTEGER NOT NULL DEFAULT 0;
UPDATE measurements SET later_piece = 1 WHERE file GLOB '* (*–* s)' AND file NOT GLOB '* (0–* s)';
UPDATE measurements SET future = 1 WHERE NOT spaced AND time > 1000 * (unixepoch() + 86400);

-- In each table of readings, a null time, file, speed or load is the measurement's.
ALTER TABLE waveforms ADD COLUMN time INTEGER;
ALTER TABLE waveforms ADD COLUMN file TEXT;
ALTER TABLE waveforms ADD COLUMN rpm REAL;
ALTER TABLE waveforms ADD COLUMN load REAL;
ALTER TABLE waveforms ADD COLUMN drive_hz REAL;

-- Values that were stored together. It names their file once, and its times find them again
-- without an index over millions of values.
CREATE TABLE value_batches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  import_id INTEGER REFERENCES imports ON DELETE SET NULL,
  file TEXT,
  first_time INTEGER NOT NULL,
  last_time INTEGER NOT NULL
) STRICT;
CREATE INDEX value_batches_by_file ON value_batches (asset_id, file);
CREATE INDEX value_batches_by_import ON value_batches (import_id) WHERE import_id NOT NULL;

CREATE TABLE overall_values (
  measurement_id INTEGER NOT NULL REFERENCES measurements ON DELETE CASCADE,
  sensor_id INTEGER NOT NULL,
  indicator TEXT NOT NULL,
  value REAL NOT NULL, -- in the indicator's unit
  time INTEGER,
  import_id INTEGER,
  batch_id INTEGER,
  rpm REAL,
  load REAL,
  drive_hz REAL,
  PRIMARY KEY (measurement_id, sensor_id, indicator)
) STRICT, WITHOUT ROWID;

-- The place that a rejected file would have had: so many files after a stored one.
CREATE TABLE rejected_files (
  id INTEGER PRIMARY KEY,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  file TEXT NOT NULL,
  path TEXT NOT NULL,
  neighbour_id INTEGER NOT NULL REFERENCES measurements ON DELETE CASCADE,
  steps INTEGER NOT NULL,
  step_ms REAL NOT NULL, -- the import's interval, or 0
  settled_by INTEGER REFERENCES imports ON DELETE SET NULL -- it brought the file, or the next series
) STRICT;
CREATE INDEX rejected_files_by_neighbour ON rejected_files (neighbour_id);

CREATE TABLE spectra (
  id INTEGER PRIMARY KEY,
  measurement_id INTEGER NOT NULL REFERENCES measurements ON DELETE CASCADE,
  sensor_id INTEGER NOT NULL REFERENCES sensors,
  time INTEGER,
  file TEXT,
  rpm REAL,
  load REAL,
  drive_hz REAL,
  import_id INTEGER REFERENCES imports ON DELETE SET NULL,
  digest BLOB NOT NULL,
  unit TEXT NOT NULL, -- its own: one sensor may give spectra of velocity and waveforms in g
  first_hz REAL NOT NULL,
  step_hz REAL NOT NULL,
  noise_bandwidth REAL NOT NULL,
  amplitudes BLOB NOT NULL, -- float32 RMS
  UNIQUE (measurement_id, sensor_id)
) STRICT;
CREATE INDEX spectra_by_digest ON spectra (digest);
CREATE INDEX spectra_by_sensor ON spectra (sensor_id);
CREATE INDEX spectra_by_import ON spectra (import_id) WHERE import_id NOT NULL;
`
