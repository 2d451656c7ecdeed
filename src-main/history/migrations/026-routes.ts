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
`
