const LAST_PLACE = `(SELECT max(coalesce(time, -1e13 + coalesce(sequence, id))) FROM measurements
  WHERE asset_id = cases.asset_id AND NOT future)`

/** What the engineer adds to a case. */
export default `
-- Tells it from the case of the same number in another workspace.
ALTER TABLE cases ADD COLUMN code TEXT;
-- The latest measurement while it was open, and its place in case that is removed.
ALTER TABLE cases ADD COLUMN last_id INTEGER REFERENCES measurements ON DELETE SET NULL;
ALTER TABLE cases ADD COLUMN last_place REAL;
ALTER TABLE cases ADD COLUMN progress TEXT NOT NULL DEFAULT 'new';
ALTER TABLE cases ADD COLUMN diagnosis TEXT;
ALTER TABLE cases ADD COLUMN recommendation TEXT;
ALTER TABLE cases ADD COLUMN work_order TEXT;
ALTER TABLE cases ADD COLUMN reviewed_place REAL; -- how far its readings went then; null: to be reviewed
ALTER TABLE cases ADD COLUMN came_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN outcome TEXT;
ALTER TABLE cases ADD COLUMN found TEXT; -- the condition that its measurements were labelled with
ALTER TABLE cases ADD COLUMN outcome_note TEXT;
ALTER TABLE cases ADD COLUMN label_change_id INTEGER REFERENCES label_changes ON DELETE SET NULL;
-- No reference, since editing an event replaces its row.
ALTER TABLE cases ADD COLUMN repair_id INTEGER;
CREATE INDEX cases_by_last ON cases (last_id);
CREATE INDEX cases_by_label_change ON cases (label_change_id);

UPDATE cases SET code = hex(randomblob(3)),
  last_place = min(${LAST_PLACE}, coalesce(closed_at, 1e18)),
  outcome = iif(ending = 'false-alarm', ending, NULL);

-- All that was written on a case, in order. Its asset is named so that undoing an import keeps that.
CREATE TABLE case_log (
  id INTEGER PRIMARY KEY,
  case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  time INTEGER NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX case_log_by_case ON case_log (case_number);
CREATE INDEX case_log_by_asset ON case_log (asset_id);

CREATE TABLE photographs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  case_number INTEGER REFERENCES cases ON DELETE SET NULL,
  measurement_id INTEGER REFERENCES measurements ON DELETE SET NULL,
  time INTEGER NOT NULL,
  caption TEXT NOT NULL,
  type TEXT NOT NULL, -- the media type of its file
  digest TEXT NOT NULL, -- the file's SHA-256
  preview BLOB NOT NULL, -- a small, upright JPEG
  file BLOB NOT NULL
) STRICT;
CREATE INDEX photographs_by_asset ON photographs (asset_id);
CREATE INDEX photographs_by_case ON photographs (case_number);
CREATE INDEX photographs_by_measurement ON photographs (measurement_id);

-- What a plant report told of the open cases, for the next one to say what has changed.
ALTER TABLE issued_reports ADD COLUMN standing TEXT; -- JSON
`
