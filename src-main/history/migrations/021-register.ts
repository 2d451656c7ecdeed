/** What a plant's register says of a machine, beyond what grading needs. */
export default `
CREATE INDEX assets_by_tag ON assets (tag COLLATE NOCASE) WHERE tag NOT NULL;

-- An asset of whose nameplate nothing is known has no row.
CREATE TABLE nameplates (
  asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
  make TEXT,
  model TEXT,
  serial TEXT,
  power_kw REAL,
  volts REAL,
  amps REAL
) STRICT;

ALTER TABLE placements ADD COLUMN component TEXT;
ALTER TABLE placements ADD COLUMN component_end TEXT;
-- What is stamped on the bearing. It has a row in bearings only where its orders are known.
ALTER TABLE placements ADD COLUMN bearing_designation TEXT;
ALTER TABLE assets ADD COLUMN bearing_designation TEXT;
`
