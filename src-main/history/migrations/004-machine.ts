export default `
ALTER TABLE assets ADD COLUMN area TEXT;
ALTER TABLE assets ADD COLUMN zone_limits TEXT; -- JSON
ALTER TABLE assets ADD COLUMN machine TEXT; -- JSON: shafts, bearings, placements and tachometer

-- 'tachometer' or 'engineer' where that replaced rpm; 'unreadable' where the tachometer gave none.
ALTER TABLE measurements ADD COLUMN speed_origin TEXT;
-- What rpm held before, once speed_origin is set.
ALTER TABLE measurements ADD COLUMN stated_rpm REAL;
CREATE INDEX measurements_at_stated_speed ON measurements (asset_id) WHERE speed_origin IS NULL;
`
