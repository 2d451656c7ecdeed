export default `
CREATE TABLE monitoring (
  asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
  set_up TEXT, -- JSON, with no password
  resume_from INTEGER, -- while the screens record: when that was last known to be going on
  thinned_until INTEGER -- the time up to which the thinning in force has been done
) STRICT;

CREATE TABLE latest_examinations (
  asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
  measurement_id INTEGER NOT NULL REFERENCES measurements ON DELETE CASCADE,
  examination TEXT NOT NULL, -- JSON
  streaks TEXT NOT NULL -- JSON: how near each alarm is to being raised or cleared
) STRICT;

CREATE TABLE alarms (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  severity INTEGER NOT NULL,
  message TEXT NOT NULL,
  measurement_id INTEGER REFERENCES measurements ON DELETE SET NULL,
  raised_at INTEGER NOT NULL,
  ended_at INTEGER,
  ending TEXT CHECK (ending IN ('cleared', 'worsened', 'closed')),
  acknowledged TEXT -- JSON: by whom, when and why
) STRICT;
CREATE INDEX alarms_by_asset ON alarms (asset_id, raised_at);
CREATE INDEX alarms_by_measurement ON alarms (measurement_id);
CREATE INDEX active_alarms ON alarms (asset_id) WHERE ended_at IS NULL;

CREATE TABLE gaps (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  since INTEGER NOT NULL,
  source TEXT NOT NULL,
  until INTEGER,
  cause TEXT NOT NULL,
  reason TEXT NOT NULL,
  remedy TEXT NOT NULL,
  PRIMARY KEY (asset_id, since, source, reason)
) STRICT, WITHOUT ROWID;
`
