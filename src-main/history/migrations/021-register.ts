const awaitedBy = `asset_id = new.asset_id AND sensor = new.name
  AND kind = new.kind AND instr(sensor_units, '|' || new.unit || '|')`

const adoptions = Object.entries({ insert: 'INSERT', rename: 'UPDATE OF name, kind, unit' }).map(
  ([name, change]) => `CREATE TRIGGER adopt_limits_on_${name} AFTER ${change} ON sensors BEGIN
    INSERT OR IGNORE INTO sensor_limits
      SELECT new.id, indicator, mild, moderate, fault FROM awaited_limits WHERE ${awaitedBy};
    DELETE FROM awaited_limits WHERE ${awaitedBy};
  END;`,
)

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

-- Limits that were copied to a twin whose sensor has not recorded yet. They move when it does.
CREATE TABLE awaited_limits (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  sensor TEXT NOT NULL COLLATE NOCASE,
  indicator TEXT NOT NULL,
  kind TEXT NOT NULL,
  unit TEXT NOT NULL, -- of the limits
  sensor_units TEXT NOT NULL, -- those that give the indicator in that unit, each between bars
  mild REAL,
  moderate REAL,
  fault REAL,
  PRIMARY KEY (asset_id, sensor, indicator)
) STRICT, WITHOUT ROWID;
${adoptions.join('\n')}
`
