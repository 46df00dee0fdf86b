-- A debugging run is no instance, and nothing else refers to it. It is here so that any node can serve its next call.
create table lockstep.debug_run (
    id         uuid primary key,
    author     text not null,
    revision   bigint not null,
    expires_at timestamptz not null,
    setup      bytea not null,
    progress   bytea not null
);
