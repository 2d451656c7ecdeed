/** The mark is of a change that has no place in time: the checkpoints' key tells what still holds. */
const mark = (condition: string) =>
  `UPDATE assets SET changed_from = 1e18 WHERE changed_from IS NULL AND (${condition});`

const onLending = Object.entries({ INSERT: 'new', UPDATE: 'new', DELETE: 'old' }).map(
  ([change, row]) => `CREATE TRIGGER regrade_twins_on_${change} AFTER ${change} ON lent_baselines
    BEGIN ${mark(`id <> ${row}.asset_id AND twins = (SELECT twins FROM assets WHERE id = ${row}.asset_id)`)} END;`,
)

export default `
-- What each sensor lends to the same point on its twins. Derived, as the checkpoints are.
CREATE TABLE lent_baselines (
  asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
  sensor TEXT NOT NULL COLLATE NOCASE,
  trust INTEGER NOT NULL,
  content TEXT NOT NULL, -- JSON
  PRIMARY KEY (asset_id, sensor)
) STRICT, WITHOUT ROWID;

${onLending.join('\n')}

CREATE TRIGGER regrade_twins_on_asset AFTER UPDATE OF twins, name, deleted_at ON assets
WHEN (old.twins, old.name, old.deleted_at) IS NOT (new.twins, new.name, new.deleted_at)
  AND coalesce(old.twins, new.twins) NOT NULL
BEGIN ${mark('id = new.id OR twins = old.twins OR twins = new.twins')} END;

CREATE TRIGGER regrade_twins_on_removal AFTER DELETE ON assets WHEN old.twins NOT NULL
BEGIN ${mark('twins = old.twins')} END;
`
