const regrade = (change: string, row: string) => `
CREATE TRIGGER regrade_on_viewpoints_${change} AFTER ${change} ON viewpoints BEGIN
  UPDATE assets SET changed_from = -1e18
  WHERE id = (SELECT asset_id FROM sensors WHERE id = ${row}.sensor_id);
END;`

/** What an infrared survey adds to frames, their sensors and their regions. */
export default `
CREATE TABLE viewpoints (
  sensor_id INTEGER PRIMARY KEY REFERENCES sensors ON DELETE CASCADE,
  scale TEXT CHECK (scale IN ('electrical', 'mechanical')), -- null until it is chosen
  hand_held INTEGER NOT NULL DEFAULT 0
) STRICT;
${regrade('INSERT', 'new')}
${regrade('UPDATE', 'new')}
${regrade('DELETE', 'old')}

-- A sensor's rows of one name are drawings of one region. Regions of one group are like parts.
ALTER TABLE named_regions ADD COLUMN like_group TEXT;

-- The visible-light picture that the camera took with a frame.
CREATE TABLE frame_photographs (
  frame_id INTEGER PRIMARY KEY REFERENCES frames ON DELETE CASCADE,
  digest BLOB NOT NULL,
  jpeg BLOB NOT NULL
) STRICT;
`
