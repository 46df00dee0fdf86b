-- What a node needs before WildFly starts, and so before the engine has migrated its own schema.
-- Transaction logs that live in PostgreSQL are here too, in tables named log_NUMBER_jbosststxtable.

SELECT pg_advisory_xact_lock(hashtext('lockstep_farm'));
CREATE SCHEMA IF NOT EXISTS lockstep_farm;

CREATE TABLE IF NOT EXISTS lockstep_farm.login (
    name          text PRIMARY KEY,
    password_hash text NOT NULL,
    roles         text[] NOT NULL,
    groups        text[] NOT NULL
);

CREATE TABLE IF NOT EXISTS lockstep_farm.secret (
    name  text PRIMARY KEY,
    value text NOT NULL
);

CREATE TABLE IF NOT EXISTS lockstep_farm.node_name (
    name    text PRIMARY KEY,
    number  integer GENERATED ALWAYS AS IDENTITY,
    folder  text NOT NULL,  -- the data folder that last had the name
    broker  text NOT NULL,  -- the outside broker's URL, or '' for the folder's own
    run     text,           -- null after a clean stop
    seen_at timestamptz NOT NULL
);
