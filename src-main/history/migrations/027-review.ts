const regradeOn = (change: string, row: string) => `
CREATE TRIGGER regrade_on_bands_${change} AFTER ${change} ON bands
BEGIN UPDATE assets SET changed_from = -1e18 WHERE id = ${row}.asset_id; END;`

/** The user's own bands, and what has been reviewed that is no case. */
export default `
-- Grades name a band by its id, so a changed band is a new row, and no id is used twice.
CREATE TABLE bands (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  sensor TEXT COLLATE NOCASE, -- by name, since it may have no reading yet; null is every one
  name TEXT NOT NULL COLLATE NOCASE,
  quantity TEXT NOT NULL CHECK (quantity IN ('velocity', 'acceleration')),
  low REAL NOT NULL,
  high REAL NOT NULL,
  axis TEXT NOT NULL CHECK (axis IN ('Hz', 'orders')),
  mild REAL, -- with no limit at any level, it is judged on its rise
  moderate REAL,
  fault REAL,
  -- Where two sensors are merged, the one that stays keeps its band.
  UNIQUE (asset_id, sensor, name) ON CONFLICT IGNORE
) STRICT;
${regradeOn('INSERT', 'new')}
${regradeOn('UPDATE', 'new')}
${regradeOn('DELETE', 'old')}

-- A doubt or a call to measure again that the engineer has seen. Another stamp is another notice.
CREATE TABLE reviewed_notices (
  asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
  stamp TEXT NOT NULL
) STRICT;
`
