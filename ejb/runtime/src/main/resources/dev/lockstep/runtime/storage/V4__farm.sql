-- Goes up after each change to the definitions. A node reports the number that it has loaded.
create sequence generation;
select nextval('generation');

alter table node add generation bigint not null default 0, add stopped_at timestamptz;

-- The Idempotency-Key of a start, fingerprinted with its workflow and its user.
create table idempotency_key (
    instance_id uuid not null,
    key         bytea primary key,
    fingerprint bytea not null
);
create index idempotency_key_instance on idempotency_key (instance_id);

-- A start or a message that was only recorded. While it is queued it has a due_at and a content; after that a fate.
create table request (
    id          uuid primary key,
    seq         bigint generated always as identity,
    accepted_at timestamptz not null,
    due_at      timestamptz,
    -- Until then the node that did it may still put a later state of the instance in the fate.
    final_at    timestamptz,
    attempts    integer not null default 0,
    -- Tries that began and never reported back.
    unanswered  integer not null default 0,
    setback     text,
    address     bytea,
    content     bytea,
    fate        bytea
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
create index request_due on request (due_at) where due_at is not null;
create index request_line on request (address, seq) where due_at is not null and address is not null;
create index request_final on request (final_at) where final_at is not null;
