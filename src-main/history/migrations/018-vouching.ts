const READING_TABLES = ['waveforms', 'spectra', 'overall_values', 'frames']

const columns = READING_TABLES.map(
  (table) => `
-- 1: it came, or its numbers changed, after the engineer had labelled its measurement.
ALTER TABLE ${table} ADD COLUMN unseen INTEGER;
CREATE INDEX unseen_${table} ON ${table} (measurement_id) WHERE unseen;
CREATE TRIGGER unseen_on_${table}_INSERT AFTER INSERT ON ${table}
WHEN EXISTS (SELECT 1 FROM labels WHERE measurement_id = new.measurement_id AND origin = 'engineer')
BEGIN
  UPDATE ${table} SET unseen = 1
  WHERE measurement_id = new.measurement_id AND sensor_id = new.sensor_id;
END;`,
)

/** A label vouches only for the readings that the engineer saw. */
export default columns.join('\n')
