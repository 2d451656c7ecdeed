/** Times are milliseconds since 1970 UTC. Arrays are little-endian blobs. */
export default `
CREATE TABLE assets (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  simulated INTEGER NOT NULL,
  rpm REAL,
  machine_class TEXT,
  fault_orders TEXT, -- JSON
  last_import TEXT -- JSON: the channels, units, rate and interval last confirmed
) STRICT;

CREATE TABLE sensors (
  id INTEGER PRIMARY KEY,
  asset_id INTEGER NOT NULL REFERENCES assets,
  name TEXT NOT NULL COLLATE NOCASE,
  kind TEXT NOT NULL,
  unit TEXT NOT NULL,
  UNIQUE (asset_id, name)
) STRICT;

CREATE TABLE measurements (
  id INTEGER PRIMARY KEY,
  asset_id INTEGER NOT NULL REFERENCES assets,
  time INTEGER,
  spaced INTEGER NOT NULL, -- 1: the time comes from a stated interval, not from a clock
  file TEXT,
  rpm REAL,
  load REAL,
  group_name TEXT
) STRICT;
CREATE INDEX measurements_by_asset ON measurements (asset_id, time);

CREATE TABLE waveforms (
  id INTEGER PRIMARY KEY,
  measurement_id INTEGER NOT NULL REFERENCES measurements,
  sensor_id INTEGER NOT NULL REFERENCES sensors,
  rate_hz REAL NOT NULL,
  sample_count INTEGER NOT NULL,
  digest BLOB NOT NULL,
  mean REAL NOT NULL,
  rms REAL NOT NULL,
  peak REAL NOT NULL,
  kurtosis REAL NOT NULL,
  velocity_rms REAL,
  slow_velocity_rms REAL,
  flaw TEXT,
  UNIQUE (measurement_id, sensor_id)
) STRICT;
CREATE INDEX waveforms_by_digest ON waveforms (digest);
CREATE INDEX waveforms_by_sensor ON waveforms (sensor_id);

-- Apart from the indicators, so that reading a trend touches no samples.
CREATE TABLE waveform_samples (
  waveform_id INTEGER PRIMARY KEY REFERENCES waveforms,
  samples BLOB NOT NULL -- float32, in the sensor's unit
) STRICT;

CREATE TABLE frames (
  measurement_id INTEGER NOT NULL REFERENCES measurements,
  sensor_id INTEGER NOT NULL REFERENCES sensors,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  centikelvin BLOB NOT NULL, -- uint16
  UNIQUE (measurement_id, sensor_id)
) STRICT;

-- Derived from the samples, and safe to empty.
CREATE TABLE feature_cache (
  waveform_id INTEGER NOT NULL REFERENCES waveforms,
  settings TEXT NOT NULL,
  features BLOB NOT NULL, -- float32
  UNIQUE (waveform_id, settings)
) STRICT;

CREATE TABLE labels (
  measurement_id INTEGER NOT NULL REFERENCES measurements,
  field TEXT NOT NULL CHECK (field IN ('level', 'condition', 'excluded')),
  origin TEXT NOT NULL CHECK (origin IN ('clustering', 'boundary', 'import', 'engineer')),
  value ANY NOT NULL,
  PRIMARY KEY (measurement_id, field, origin)
) STRICT, WITHOUT ROWID;

CREATE TABLE label_changes (
  id INTEGER PRIMARY KEY,
  asset_id INTEGER NOT NULL REFERENCES assets,
  time INTEGER NOT NULL,
  origin TEXT NOT NULL,
  description TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0,
  clustering TEXT -- JSON: the clustering in force after this change, if it set one
) STRICT;
CREATE INDEX label_changes_by_asset ON label_changes (asset_id);

CREATE TABLE label_history (
  change_id INTEGER NOT NULL REFERENCES label_changes,
  measurement_id INTEGER NOT NULL REFERENCES measurements,
  field TEXT NOT NULL,
  origin TEXT NOT NULL,
  old_value ANY,
  new_value ANY,
  PRIMARY KEY (change_id, measurement_id, field, origin)
) STRICT, WITHOUT ROWID;
CREATE INDEX label_history_by_measurement ON label_history (measurement_id);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  asset_id INTEGER NOT NULL REFERENCES assets,
  target TEXT NOT NULL,
  options TEXT NOT NULL, -- JSON
  status TEXT NOT NULL CHECK (status IN ('running', 'finished', 'failed', 'cancelled')),
  process_id INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  seconds REAL,
  message TEXT,
  outcome TEXT -- JSON
) STRICT;

CREATE TABLE models (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs,
  method TEXT NOT NULL,
  digest TEXT NOT NULL, -- SHA-256 of the ONNX file, which is named after it
  card TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE active_models (
  asset_id INTEGER NOT NULL REFERENCES assets,
  target TEXT NOT NULL,
  model_id INTEGER NOT NULL REFERENCES models,
  PRIMARY KEY (asset_id, target)
) STRICT;

CREATE TABLE assessments (
  model_id INTEGER NOT NULL REFERENCES models,
  measurement_id INTEGER NOT NULL REFERENCES measurements,
  time INTEGER NOT NULL,
  answer ANY,
  confidence REAL,
  stopped INTEGER NOT NULL,
  unfamiliar INTEGER NOT NULL,
  sensors TEXT NOT NULL, -- JSON
  notes TEXT NOT NULL, -- JSON
  PRIMARY KEY (model_id, measurement_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX assessments_by_measurement ON assessments (measurement_id);
`
