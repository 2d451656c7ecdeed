const OF_MEASUREMENT = '(SELECT asset_id FROM measurements WHERE id = ROW.measurement_id)'
const OF_SENSOR = '(SELECT asset_id FROM sensors WHERE id = ROW.sensor_id)'

/** The tables that a verdict rests on, each with the asset that one of its rows belongs to. */
const WATCHED = {
  sensors: 'ROW.asset_id',
  measurements: 'ROW.asset_id',
  waveforms: OF_SENSOR,
  frames: OF_SENSOR,
  labels: OF_MEASUREMENT,
  label_changes: 'ROW.asset_id',
  active_models: 'ROW.asset_id',
  assessments: OF_MEASUREMENT,
  thermal_settings: 'ROW.asset_id',
  thermal_baselines: OF_SENSOR,
  named_regions: `(SELECT asset_id FROM frames f JOIN sensors s ON s.id = f.sensor_id
    WHERE f.id = ROW.frame_id)`,
  maintenance_events: 'ROW.asset_id',
  overrules: 'ROW.asset_id',
}

// Random, so that neither a restored backup nor an id that is used again can repeat one.
const REVISE = 'UPDATE assets SET revision = random() >> 12'

const watchers = Object.entries(WATCHED).flatMap(([table, owner]) =>
  Object.entries({ INSERT: 'new', UPDATE: 'new', DELETE: 'old' }).map(
    ([change, row]) =>
      `CREATE TRIGGER revise_on_${table}_${change} AFTER ${change} ON ${table}
       BEGIN ${REVISE} WHERE id = ${owner.replace('ROW', row)}; END;`,
  ),
)

const stepBack = (table: string) =>
  `UPDATE ${table} SET after_id = (
     SELECT coalesce(max(id), 0) FROM measurements WHERE asset_id = old.asset_id AND id < old.id
   ) WHERE after_id = old.id;`

export default `
ALTER TABLE assets ADD COLUMN revision INTEGER NOT NULL DEFAULT 0; -- changes with what WATCHED holds
ALTER TABLE assets ADD COLUMN measurement_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assets ADD COLUMN measure_every_days REAL; -- null: as the plant does
ALTER TABLE assets ADD COLUMN deleted_at INTEGER;
ALTER TABLE assets ADD COLUMN deleted_name TEXT;
ALTER TABLE assets ADD COLUMN removing INTEGER NOT NULL DEFAULT 0; -- 1: part of its data is gone
UPDATE assets SET measurement_count = (SELECT count(*) FROM measurements WHERE asset_id = assets.id);

CREATE TABLE plant_settings (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  settings TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE maintenance_events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  kind TEXT NOT NULL,
  time INTEGER NOT NULL,
  after_id INTEGER NOT NULL, -- measurements with no clock time came before it up to this id
  note TEXT NOT NULL
) STRICT;
CREATE INDEX maintenance_events_by_asset ON maintenance_events (asset_id, time);

CREATE TABLE overrules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  level INTEGER NOT NULL,
  note TEXT NOT NULL,
  time INTEGER NOT NULL,
  after_id INTEGER NOT NULL, -- the last measurement that had been stored
  seen TEXT NOT NULL, -- JSON: what the sources said then
  withdrawn_at INTEGER
) STRICT;
CREATE INDEX overrules_by_asset ON overrules (asset_id);

-- Derived, and safe to empty. It is no record of the asset's own, so it has no foreign key.
CREATE TABLE digests (
  asset_id INTEGER NOT NULL,
  kind TEXT NOT NULL,
  revision INTEGER NOT NULL, -- the asset's, when the work began
  version TEXT NOT NULL, -- of the rules that made it
  content TEXT NOT NULL, -- JSON
  UNIQUE (asset_id, kind)
) STRICT;

CREATE TRIGGER forget_digests AFTER DELETE ON assets
BEGIN DELETE FROM digests WHERE asset_id = old.id; END;

CREATE TRIGGER revise_on_set_up
AFTER UPDATE OF rpm, machine_class, fault_orders, zone_limits, machine, simulated ON assets
BEGIN ${REVISE} WHERE id = new.id; END;

CREATE TRIGGER count_measurement AFTER INSERT ON measurements
BEGIN UPDATE assets SET measurement_count = measurement_count + 1 WHERE id = new.asset_id; END;

CREATE TRIGGER forget_measurement AFTER DELETE ON measurements
BEGIN
  UPDATE assets SET measurement_count = measurement_count - 1 WHERE id = old.asset_id;
  ${stepBack('maintenance_events')}
  ${stepBack('overrules')}
END;

${watchers.join('\n')}
`
