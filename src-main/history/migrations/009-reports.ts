export default `
CREATE TABLE issued_reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER REFERENCES assets ON DELETE SET NULL, -- a report outlives its asset
  asset TEXT, -- its name at the time; null for the plant
  issued_at INTEGER NOT NULL,
  level INTEGER, -- of the plant: the worst
  simulated INTEGER NOT NULL,
  options TEXT NOT NULL, -- JSON: period, paper, comments and recommendations
  digest TEXT NOT NULL UNIQUE, -- the PDF's SHA-256
  pdf BLOB NOT NULL
) STRICT;
CREATE INDEX issued_reports_by_asset ON issued_reports (asset_id);

CREATE TABLE report_logo (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  png BLOB NOT NULL
) STRICT;
`
