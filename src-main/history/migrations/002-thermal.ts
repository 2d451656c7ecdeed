export default `
ALTER TABLE frames RENAME TO first_frames;

CREATE TABLE frames (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  measurement_id INTEGER NOT NULL REFERENCES measurements ON DELETE CASCADE,
  sensor_id INTEGER NOT NULL REFERENCES sensors,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  radiometric INTEGER NOT NULL,
  time INTEGER, -- its own clock time, if it was recorded apart from any waveform
  file TEXT,
  digest BLOB, -- null until the columns below have been worked out
  flaw TEXT,
  -- With the corrections applied:
  min_c REAL,
  mean_c REAL,
  max_c REAL,
  corrections TEXT, -- JSON: this frame's own, which go before its asset's
  UNIQUE (measurement_id, sensor_id)
) STRICT;
CREATE INDEX frames_by_digest ON frames (digest);
CREATE INDEX frames_by_sensor ON frames (sensor_id, time);

-- Apart from the figures, so that reading a trend touches no pixels.
CREATE TABLE frame_pixels (
  frame_id INTEGER PRIMARY KEY REFERENCES frames ON DELETE CASCADE,
  scale TEXT, -- JSON, as recorded; null for a palette picture
  pixels BLOB NOT NULL -- uint16 counts, or red, green and blue bytes
) STRICT;

INSERT INTO frames (id, measurement_id, sensor_id, width, height, radiometric)
  SELECT rowid, measurement_id, sensor_id, width, height, 1 FROM first_frames;
INSERT INTO frame_pixels
  SELECT rowid, '{"law":"linear","kelvinPerCount":0.01,"kelvinAtZero":0}', centikelvin
  FROM first_frames;
DROP TABLE first_frames;

CREATE TABLE thermal_settings (
  asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
  corrections TEXT NOT NULL -- JSON
) STRICT;

-- A part of the machine, as a box on the frame in which it was named.
CREATE TABLE named_regions (
  id INTEGER PRIMARY KEY,
  frame_id INTEGER NOT NULL REFERENCES frames ON DELETE CASCADE,
  name TEXT NOT NULL,
  ambient INTEGER NOT NULL, -- 1: it stands at the room's temperature
  x REAL NOT NULL,
  y REAL NOT NULL,
  width REAL NOT NULL,
  height REAL NOT NULL
) STRICT;
CREATE INDEX named_regions_by_frame ON named_regions (frame_id);

-- The frame that the user chose to show the machine in good order, for each camera.
CREATE TABLE thermal_baselines (
  sensor_id INTEGER PRIMARY KEY REFERENCES sensors ON DELETE CASCADE,
  frame_id INTEGER NOT NULL REFERENCES frames ON DELETE CASCADE
) STRICT;
`
