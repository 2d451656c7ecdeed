export default `
-- Names the session in which a broker keeps the asset's unread messages. It never changes.
ALTER TABLE monitoring ADD COLUMN session_name TEXT;
UPDATE monitoring SET session_name = (SELECT coalesce(deleted_name, name) FROM assets WHERE id = asset_id);

-- When a recording, from the screens or a command, was last known to be going on.
ALTER TABLE monitoring ADD COLUMN alive_at INTEGER;
UPDATE monitoring SET alive_at = resume_from;
`
