export default `
CREATE TABLE routes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  every_days REAL NOT NULL
) STRICT;

CREATE TABLE route_points (
  route_id INTEGER NOT NULL REFERENCES routes ON DELETE CASCADE,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  sensor TEXT NOT NULL COLLATE NOCASE, -- by name, since it may be listed before its first reading
  position INTEGER NOT NULL,
  added_at INTEGER NOT NULL,
  PRIMARY KEY (route_id, asset_id, sensor)
) STRICT, WITHOUT ROWID;
CREATE INDEX route_points_by_asset ON route_points (asset_id, added_at);

CREATE TABLE walks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  route_id INTEGER REFERENCES routes ON DELETE CASCADE,
  asset_id INTEGER REFERENCES assets ON DELETE CASCADE, -- in place of a route, for one asset's round
  source TEXT NOT NULL, -- JSON
  record_seconds REAL NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  point_id INTEGER, -- where the walker stands; null after the last
  CHECK ((route_id IS NULL) <> (asset_id IS NULL))
) STRICT;

CREATE TABLE walk_points (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  walk_id INTEGER NOT NULL REFERENCES walks ON DELETE CASCADE,
  position INTEGER NOT NULL,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  sensor TEXT NOT NULL COLLATE NOCASE,
  rpm REAL, -- as typed for its machine
  measurement_id INTEGER REFERENCES measurements ON DELETE SET NULL, -- null until it is read
  skipped TEXT, -- why
  visited_at INTEGER, -- when it was read or skipped
  UNIQUE (walk_id, asset_id, sensor)
) STRICT;
CREATE INDEX walk_points_by_asset ON walk_points (asset_id, sensor);
CREATE INDEX walk_points_by_measurement ON walk_points (measurement_id);
`
