/** A measurement's place in time order. Undated ones lie before every date, in their own order. */
const placeOf = (row: string) =>
  `coalesce(${row}.time, -1e13 + coalesce(${row}.sequence, ${row}.id))`

const [START, END] = ['-1e18', '1e18']

const mark = (asset: string, place: string) =>
  `UPDATE assets SET changed_from = ${place}
   WHERE id = ${asset} AND (changed_from IS NULL OR changed_from > ${place});`

const ofMeasurement = (what: string) =>
  `(SELECT ${what} FROM measurements m WHERE m.id = ROW.measurement_id)`

const firstPlace = (condition: string) =>
  `coalesce((
    SELECT min(${placeOf('m')}) FROM measurements m WHERE m.asset_id = ROW.asset_id AND ${condition}
  ), ${END})`

/** Most rows of an import change nothing, and one query finds that out. */
const AT_MEASUREMENT = {
  when: `(SELECT a.changed_from IS NULL OR a.changed_from > ${placeOf('m')}
    FROM measurements m JOIN assets a ON a.id = m.asset_id WHERE m.id = ROW.measurement_id)`,
  then: mark(ofMeasurement('asset_id'), ofMeasurement(placeOf('m'))),
}

const OF_SENSOR = '(SELECT asset_id FROM sensors WHERE id = ROW.sensor_id)'

const FROM_THE_START = { then: mark('ROW.asset_id', START) }

const VERDICT_ONLY = { then: mark('ROW.asset_id', END) }

const MACHINE_TABLES = ['shafts', 'placements', 'bearings', 'tachometers']

const setUpOf = (row: string) =>
  'rpm, bpfo, bpfi, bsf, ftf, machine_class, zone_ab, zone_bc, zone_cd'.replace(/\w+/g, `${row}$&`)

/** The tables that grading rests on, each with the place from which one of its rows tells. */
const WATCHED: Record<string, { when?: string; then: string }> = {
  measurements: { then: mark('ROW.asset_id', placeOf('ROW')) },
  waveforms: AT_MEASUREMENT,
  overall_values: AT_MEASUREMENT,
  spectra: AT_MEASUREMENT,
  frames: AT_MEASUREMENT,
  assessments: AT_MEASUREMENT,
  labels: {
    when: `ROW.origin IN ('import', 'engineer') AND ${AT_MEASUREMENT.when}`,
    then: AT_MEASUREMENT.then,
  },
  maintenance_events: {
    then: mark(
      'ROW.asset_id',
      `min(ROW.time, ${firstPlace('m.id > ROW.after_id AND (m.spaced OR m.time IS NULL)')})`,
    ),
  },
  // A model tells only through its answers, and so did the one that it replaces.
  active_models: {
    then: mark(
      'ROW.asset_id',
      firstPlace('EXISTS (SELECT 1 FROM assessments WHERE measurement_id = m.id)'),
    ),
  },
  thermal_settings: FROM_THE_START,
  ...Object.fromEntries(MACHINE_TABLES.map((table) => [table, FROM_THE_START])),
  alarm_limits: FROM_THE_START,
  unchecked_alarms: VERDICT_ONLY,
  sensor_limits: { then: mark(OF_SENSOR, START) },
  thermal_baselines: { then: mark(OF_SENSOR, START) },
  named_regions: {
    then: mark(
      `(SELECT asset_id FROM frames f JOIN sensors s ON s.id = f.sensor_id WHERE f.id = ROW.frame_id)`,
      START,
    ),
  },
  label_changes: VERDICT_ONLY,
  overrules: VERDICT_ONLY,
  plant_settings: { then: `UPDATE assets SET changed_from = ${END} WHERE changed_from IS NULL;` },
}

const ROWS = { INSERT: ['new'], UPDATE: ['old', 'new'], DELETE: ['old'] }

const watchers = Object.entries(WATCHED).flatMap(([table, { when = '1', then }]) =>
  Object.entries(ROWS).map(([change, rows]) => {
    const forEach = (sql: string) => rows.map((row) => sql.replaceAll('ROW', row))
    return `CREATE TRIGGER regrade_on_${table}_${change} AFTER ${change} ON ${table}
      WHEN ${forEach(`(${when})`).join(' OR ')} BEGIN ${forEach(then).join('\n')} END;`
  }),
)

const REPLACED = [
  'sensors',
  'measurements',
  'waveforms',
  'frames',
  'labels',
  'label_changes',
  'active_models',
  'assessments',
  'thermal_settings',
  'thermal_baselines',
  'named_regions',
  'maintenance_events',
  'overrules',
].flatMap((table) =>
  Object.keys(ROWS).map((change) => `DROP TRIGGER revise_on_${table}_${change};`),
)

/** The health engine's results, and the one mark that says from where they are out of date. */
export default `
${REPLACED.join('\n')}
DROP TRIGGER forget_digests;
DROP TABLE digests;
DROP TABLE latest_examinations;

-- The earliest place in time order at which something has changed since grading last began.
ALTER TABLE assets ADD COLUMN changed_from REAL;

-- The engineer's, in place of the engine's own. A null is no limit at that level.
CREATE TABLE sensor_limits (
  sensor_id INTEGER NOT NULL REFERENCES sensors ON DELETE CASCADE,
  indicator TEXT NOT NULL,
  mild REAL,
  moderate REAL,
  fault REAL,
  PRIMARY KEY (sensor_id, indicator)
) STRICT, WITHOUT ROWID;

CREATE TABLE cases (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('machine', 'sensor')),
  sensor_id INTEGER REFERENCES sensors ON DELETE SET NULL,
  fault TEXT,
  cause TEXT NOT NULL,
  level INTEGER NOT NULL,
  since INTEGER,
  opened_at INTEGER,
  due_by INTEGER,
  closed_at INTEGER,
  ending TEXT, -- null while it is open
  -- The places in time order that its readings span.
  from_place REAL NOT NULL,
  until_place REAL
) STRICT;
CREATE INDEX cases_by_asset ON cases (asset_id);
CREATE INDEX cases_by_sensor ON cases (sensor_id);
ALTER TABLE alarms ADD COLUMN case_number INTEGER REFERENCES cases ON DELETE SET NULL;
CREATE INDEX alarms_by_case ON alarms (case_number);

-- These two outlive a waveform's samples. A key holds all else that the result rests on.
CREATE TABLE waveform_indicators (
  waveform_id INTEGER PRIMARY KEY REFERENCES waveforms ON DELETE CASCADE,
  cache_key TEXT NOT NULL,
  result TEXT NOT NULL -- JSON
) STRICT;
CREATE TABLE waveform_findings (
  waveform_id INTEGER PRIMARY KEY REFERENCES waveforms ON DELETE CASCADE,
  cache_key TEXT NOT NULL,
  result TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO waveform_findings
  SELECT w.id, '', json_set(found.value, '$.impacts', NULL)
  FROM diagnoses d, json_each(d.result, '$.sensors') found
  JOIN waveforms w ON w.measurement_id = d.measurement_id
  JOIN sensors s ON s.id = w.sensor_id AND s.name = found.value ->> 'sensor';
DROP TABLE diagnoses;

-- All the tables from here on are derived, and safe to empty together.
CREATE TABLE verdicts (
  measurement_id INTEGER PRIMARY KEY REFERENCES measurements ON DELETE CASCADE,
  asset_id INTEGER NOT NULL,
  operation TEXT, -- null where it is excluded
  starts_up INTEGER NOT NULL, -- 1: all before it were of a stop
  is_baseline INTEGER NOT NULL,
  doubt TEXT, -- why its time is not believed
  level INTEGER, -- the asset's, as it then stood
  grade INTEGER, -- its own
  score REAL, -- what is clustered
  limit_level INTEGER NOT NULL, -- by the absolute limits of its vibration
  velocity REAL, -- the highest, in mm/s
  velocity_sensor_id INTEGER
) STRICT;
CREATE INDEX starts ON verdicts (asset_id) WHERE starts_up;
CREATE INDEX questioned_verdicts ON verdicts (asset_id) WHERE doubt NOT NULL;

CREATE TABLE grades (
  sensor_id INTEGER NOT NULL REFERENCES sensors ON DELETE CASCADE,
  number INTEGER NOT NULL, -- in time order from 1; minus the measurement's id where that is questioned
  measurement_id INTEGER NOT NULL REFERENCES measurements ON DELETE CASCADE,
  time INTEGER,
  judged INTEGER NOT NULL, -- 0: the machine stood, or the sensor had failed
  level INTEGER, -- the sensor's, as it then stood
  score REAL,
  problem TEXT,
  baseline_id INTEGER, -- a measurement of the healthy machine at this speed and load
  figures BLOB NOT NULL, -- float32: the duty, then each indicator with its baseline and limits
  PRIMARY KEY (sensor_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX grades_by_measurement ON grades (measurement_id);

-- The engine's state after so many measurements, from which it can go on.
CREATE TABLE checkpoints (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  count INTEGER NOT NULL,
  place REAL NOT NULL,
  measurement_id INTEGER NOT NULL,
  cache_key TEXT NOT NULL,
  state TEXT NOT NULL, -- JSON
  PRIMARY KEY (asset_id, count)
) STRICT;

-- The verdict now, and what the views of a long history show. Current at the asset's revision.
CREATE TABLE summaries (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  kind TEXT NOT NULL,
  revision INTEGER NOT NULL,
  version TEXT NOT NULL, -- of the rules that made it
  content TEXT NOT NULL, -- JSON
  PRIMARY KEY (asset_id, kind)
) STRICT;

-- So that grading a reading need not parse a clustering's scores. A damaged one is indexed as null.
CREATE INDEX clustering_premises
  ON label_changes (asset_id, id, CASE WHEN json_valid(clustering)
    THEN json_extract(clustering, '$.baseline', '$.earlier', '$.dragged', '$.method') END)
  WHERE NOT undone AND clustering IS NOT NULL;
CREATE INDEX future_measurements ON measurements (asset_id) WHERE future;

CREATE TRIGGER regrade_on_set_up
AFTER UPDATE OF ${setUpOf('')} ON assets
WHEN (${setUpOf('old.')}) IS NOT (${setUpOf('new.')})
BEGIN ${mark('new.id', START)} END;
CREATE TRIGGER regrade_on_sensor_name AFTER UPDATE ON sensors
BEGIN ${mark('new.asset_id', START)} END;

${watchers.join('\n')}
`
