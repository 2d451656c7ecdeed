/** What each import added, so that it can be undone. */
export default `
CREATE TABLE imports (
  id INTEGER PRIMARY KEY AUTOINCREMENT, -- the number of an undone import is never another's
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  time INTEGER NOT NULL,
  source TEXT NOT NULL, -- the folder, files or manifest, for the user to know it by
  created_asset INTEGER NOT NULL,
  measurements INTEGER NOT NULL DEFAULT 0, -- how many it made or added to
  label_change_id INTEGER REFERENCES label_changes ON DELETE SET NULL
) STRICT;

ALTER TABLE waveforms ADD COLUMN import_id INTEGER REFERENCES imports ON DELETE SET NULL;
ALTER TABLE frames ADD COLUMN import_id INTEGER REFERENCES imports ON DELETE SET NULL;
CREATE INDEX waveforms_by_import ON waveforms (import_id) WHERE import_id NOT NULL;
CREATE INDEX frames_by_import ON frames (import_id) WHERE import_id NOT NULL;

-- A column of a stored measurement that was empty until the import.
CREATE TABLE imported_facts (
  measurement_id INTEGER NOT NULL REFERENCES measurements ON DELETE CASCADE,
  fact TEXT NOT NULL,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  PRIMARY KEY (measurement_id, fact)
) STRICT, WITHOUT ROWID;
CREATE INDEX imported_facts_by_import ON imported_facts (import_id);
`
