/** What the inbox has been told, so that it asks only once, and what it has taken in. */
export default `
CREATE TABLE inbox_rules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL CHECK (kind IN ('pattern', 'asset', 'sensor', 'reading', 'ignore')),
  word TEXT NOT NULL,
  asset_id INTEGER REFERENCES assets ON DELETE CASCADE,
  sensor TEXT, -- a name, since it may hold for every asset
  reading TEXT -- JSON
) STRICT;
CREATE INDEX inbox_rules_by_asset ON inbox_rules (asset_id);

-- Shared by the imports that one folder or manifest made, so that they can be undone together.
ALTER TABLE imports ADD COLUMN batch TEXT;
CREATE INDEX imports_by_batch ON imports (batch) WHERE batch NOT NULL;

-- A file by the digest of its bytes, and a record or a machine's rows within it.
CREATE TABLE inbox_files (
  digest TEXT NOT NULL,
  part TEXT NOT NULL,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  PRIMARY KEY (import_id, digest, part)
) STRICT, WITHOUT ROWID;
CREATE INDEX inbox_files_by_digest ON inbox_files (digest);

CREATE TABLE watched_folder (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  path TEXT NOT NULL
) STRICT;

-- What the watch is done with until it changes. It outlives an undo, which would else be in vain.
CREATE TABLE watched_files (
  path TEXT PRIMARY KEY,
  stamp TEXT NOT NULL
) STRICT, WITHOUT ROWID;
`
