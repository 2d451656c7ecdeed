export default `
-- Derived from the pixels, and safe to empty.
CREATE TABLE frame_features (
  frame_id INTEGER NOT NULL REFERENCES frames ON DELETE CASCADE,
  detector TEXT NOT NULL, -- its digest
  settings TEXT NOT NULL, -- all else that the features depend on, apart from the pixels
  features BLOB NOT NULL, -- float32
  UNIQUE (frame_id, detector)
) STRICT;

-- Where the next training may start: a network that has seen neither of its held-out parts.
-- Safe to empty.
CREATE TABLE starting_points (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  premises TEXT NOT NULL, -- the sensors, classes and settings that the weights are for
  parts TEXT NOT NULL, -- JSON: each measurement's label, and the part that it was in
  weights BLOB NOT NULL -- float32
) STRICT;

-- Only a model that weighs fault orders draws on the asset's speed and bearings.
CREATE TRIGGER reassess_on_set_up AFTER UPDATE OF rpm, fault_orders, machine ON assets
WHEN (old.rpm, old.fault_orders, old.machine) IS NOT (new.rpm, new.fault_orders, new.machine)
BEGIN
  DELETE FROM assessments WHERE model_id IN (
    SELECT m.id FROM runs r JOIN models m ON m.run_id = r.id, json_each(m.card, '$.sensors') s
    WHERE r.asset_id = new.id AND s.value ->> '$.settings.views' = 'orders');
END;
`
