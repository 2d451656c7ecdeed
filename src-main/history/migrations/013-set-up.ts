const CHANGES = Object.entries({ INSERT: 'new', UPDATE: 'new', DELETE: 'old' })

const MACHINE_TABLES = ['shafts', 'placements', 'bearings', 'tachometers']

/** The columns of `assets` that a model of fault orders reads. */
const MODEL_COLUMNS = ['rpm', 'bpfo', 'bpfi', 'bsf', 'ftf']

const reassess = (assetId: string) => `DELETE FROM assessments WHERE model_id IN (
  SELECT m.id FROM runs r JOIN models m ON m.run_id = r.id, json_each(m.card, '$.sensors') s
  WHERE r.asset_id = ${assetId} AND s.value ->> '$.settings.views' = 'orders');`

const modelColumnsOf = (row: string) => MODEL_COLUMNS.map((column) => `${row}${column}`).join(', ')

const reassessments = MACHINE_TABLES.flatMap((table) =>
  CHANGES.map(
    ([change, row]) => `CREATE TRIGGER reassess_on_${table}_${change} AFTER ${change} ON ${table}
      BEGIN ${reassess(`${row}.asset_id`)} END;`,
  ),
)

/** An asset's set-up and alarm limits leave their JSON for columns and tables. */
export default `
DROP TRIGGER revise_on_set_up;
DROP TRIGGER reassess_on_set_up;

-- The fault orders in force on the first shaft: all four, or none.
ALTER TABLE assets ADD COLUMN bpfo REAL;
ALTER TABLE assets ADD COLUMN bpfi REAL;
ALTER TABLE assets ADD COLUMN bsf REAL;
ALTER TABLE assets ADD COLUMN ftf REAL;
-- In mm/s RMS. Null where the class's own apply.
ALTER TABLE assets ADD COLUMN zone_ab REAL;
ALTER TABLE assets ADD COLUMN zone_bc REAL;
ALTER TABLE assets ADD COLUMN zone_cd REAL;
UPDATE assets SET
  bpfo = fault_orders ->> 'bpfo', bpfi = fault_orders ->> 'bpfi',
  bsf = fault_orders ->> 'bsf', ftf = fault_orders ->> 'ftf',
  zone_ab = zone_limits ->> 0, zone_bc = zone_limits ->> 1, zone_cd = zone_limits ->> 2;

-- A machine that nobody has described has no rows here, and one plain shaft.
CREATE TABLE shafts (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  position INTEGER NOT NULL, -- from 1
  name TEXT NOT NULL,
  driven_from TEXT, -- an earlier shaft's name; this and the rest are null for the first
  driven_by TEXT,
  driver REAL, -- teeth, or a pulley's diameter
  driven REAL,
  PRIMARY KEY (asset_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO shafts
  SELECT a.id, key + 1, value ->> 'name', value ->> '$.drive.from', value ->> '$.drive.by',
    value ->> '$.drive.driver', value ->> '$.drive.driven'
  FROM assets a, json_each(a.machine, '$.shafts');

CREATE TABLE placements (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  position INTEGER NOT NULL, -- from 1
  sensor TEXT NOT NULL, -- by name, since it may be placed before its first reading
  direction TEXT,
  shaft TEXT NOT NULL,
  PRIMARY KEY (asset_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO placements
  SELECT a.id, key + 1, value ->> 'sensor', value ->> 'direction', value ->> 'shaft'
  FROM assets a, json_each(a.machine, '$.placements');

-- As the user described each: by its name in the catalogue, its geometry, or its orders.
CREATE TABLE bearings (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  placement INTEGER NOT NULL, -- its position, or 0 for the machine's own bearing
  name TEXT,
  elements INTEGER,
  element_mm REAL,
  pitch_mm REAL,
  contact_degrees REAL,
  bpfo REAL,
  bpfi REAL,
  bsf REAL,
  ftf REAL,
  PRIMARY KEY (asset_id, placement),
  CHECK ((name NOT NULL) + (elements NOT NULL) + (bpfo NOT NULL) = 1)
) STRICT, WITHOUT ROWID;
INSERT INTO bearings
  SELECT asset_id, placement, b ->> 'name',
    b ->> '$.geometry.elements', b ->> '$.geometry.elementMm',
    b ->> '$.geometry.pitchMm', b ->> '$.geometry.contactDegrees',
    b ->> '$.orders.bpfo', b ->> '$.orders.bpfi', b ->> '$.orders.bsf', b ->> '$.orders.ftf'
  FROM (
    SELECT id AS asset_id, 0 AS placement, machine ->> 'bearing' AS b FROM assets
    UNION ALL
    SELECT a.id, key + 1, value ->> 'bearing' FROM assets a, json_each(a.machine, '$.placements')
  ) WHERE b NOT NULL;

CREATE TABLE tachometers (
  asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
  sensor TEXT NOT NULL,
  pulses_per_turn INTEGER -- null where the channel holds rpm values
) STRICT;
INSERT INTO tachometers
  SELECT id, machine ->> '$.tachometer.sensor', machine ->> '$.tachometer.pulsesPerTurn'
  FROM assets WHERE machine ->> 'tachometer' NOT NULL;

ALTER TABLE assets DROP COLUMN fault_orders;
ALTER TABLE assets DROP COLUMN zone_limits;
ALTER TABLE assets DROP COLUMN machine;

-- An asset with no row has the defaults. A null limit is the engine's own.
CREATE TABLE alarm_limits (
  asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
  level INTEGER NOT NULL,
  zone TEXT NOT NULL,
  change REAL,
  velocity_mm_per_s REAL,
  temperature_k REAL,
  persistence INTEGER NOT NULL,
  hysteresis REAL NOT NULL
) STRICT;
-- 2 and 5 were the defaults, and were stored whether or not the user had chosen them.
INSERT INTO alarm_limits
  SELECT asset_id, l ->> 'level', l ->> 'zone', nullif(l ->> 'change', 2), l ->> 'velocityMmPerS',
    nullif(l ->> 'temperatureK', 5), l ->> 'persistence', l ->> 'hysteresis'
  FROM (SELECT asset_id, set_up ->> 'limits' AS l FROM monitoring WHERE json_valid(set_up))
  WHERE l NOT NULL;

CREATE TABLE unchecked_alarms (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  kind TEXT NOT NULL,
  UNIQUE (asset_id, kind)
) STRICT;
INSERT OR IGNORE INTO unchecked_alarms
  SELECT asset_id, value FROM monitoring, json_each(set_up, '$.limits.off') WHERE json_valid(set_up);
-- A damaged set-up is left for its reader to name, and must not keep the workspace from opening.
UPDATE monitoring SET set_up = json_remove(set_up, '$.limits') WHERE json_valid(set_up);

CREATE TRIGGER reassess_on_set_up AFTER UPDATE OF ${modelColumnsOf('')} ON assets
WHEN (${modelColumnsOf('old.')}) IS NOT (${modelColumnsOf('new.')})
BEGIN ${reassess('new.id')} END;
${reassessments.join('\n')}
`
