export default `
-- Only finished ones: an experiment makes no model, so one that is cut short leaves nothing.
CREATE TABLE experiments (
  id INTEGER PRIMARY KEY,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  started_at INTEGER NOT NULL,
  seconds REAL NOT NULL,
  options TEXT NOT NULL, -- JSON
  outcome TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX experiments_by_asset ON experiments (asset_id);
`
