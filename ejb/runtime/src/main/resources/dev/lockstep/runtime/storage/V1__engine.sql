-- There are no foreign keys: each would cost a lookup and a row lock on every turn. `lockstep doctor` checks the links.

create table workflow (
    name    text collate "C" primary key,
    version integer not null,
    active  boolean not null
);

create table workflow_version (
    workflow    text collate "C" not null,
    version     integer not null,
    source      text not null,
    deployed_at timestamptz not null,
    deployed_by text not null,
    primary key (workflow, version)
);

create table instance (
    id           uuid primary key,
    parent_id    uuid,
    revision     bigint not null,
    -- The revision at which the state last changed. A message that is only stored does not change it.
    moved_at     bigint not null,
    history_size bigint not null,
    started_at   timestamptz not null,
    ended_at     timestamptz,
    due_at       timestamptz,
    purge_at     timestamptz,
    version      integer not null,
    unread       integer not null,
    depth        smallint not null,
    careful      smallint not null,
    setbacks     smallint not null,
    awaited      boolean not null,
    status       text collate "C" not null,
    workflow     text collate "C" not null,
    key          text collate "C",
    started_by   text not null,
    setback      text,
    error_type   text collate "C",
    error        bytea,
    steps        text[],
    labels       text[],
    state        bytea not null
) with (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 20000);

create index instance_due on instance (due_at) where due_at is not null;
create index instance_workflow on instance (workflow, id);
create index instance_key on instance (key) where key is not null;
create index instance_status on instance (status, id) where status <> 'completed';
create index instance_parent on instance (parent_id) where parent_id is not null;
create index instance_purge on instance (purge_at) where purge_at is not null;
create index instance_labels on instance using gin (labels) where labels is not null;

-- A large value of an instance's state, named by its content.
create table state_part (
    instance_id uuid not null,
    name        text collate "C" not null,
    content     bytea not null,
    primary key (instance_id, name)
);

-- The entries of one turn, the last of which has the number last_seq.
create table history (
    instance_id uuid not null,
    last_seq    bigint not null,
    round_id    bigint not null,
    entries     bytea not null,
    primary key (instance_id, last_seq)
);

-- One instance per workflow and key. A row with no instance holds the place for messages that came first,
-- so that a start and an early message lock the same row and cannot miss each other.
create table business_key (
    instance_id uuid,
    expires_at  timestamptz,
    workflow    text collate "C" not null,
    key         text collate "C" not null,
    fingerprint bytea,
    primary key (workflow, key)
);

create index business_key_expiry on business_key (expires_at) where expires_at is not null;

-- An unread message: in an instance's inbox, or waiting until expires_at for an instance with its key or correlation.
create table message (
    id          bigint generated always as identity primary key,
    instance_id uuid,
    accepted_at timestamptz not null,
    expires_at  timestamptz,
    reply       boolean not null,
    -- Addressed by content, and stored by a transaction that could not look for its waiter.
    unrouted    boolean not null default false,
    name        text collate "C" not null,
    workflow    text collate "C",
    key         text collate "C",
    correlation text collate "C",
    failure     bytea,
    body        bytea not null
);

create index message_inbox on message (instance_id, id) where instance_id is not null;
create index message_early on message (workflow, key) where instance_id is null and key is not null;
create index message_unclaimed on message (correlation, id) where instance_id is null and correlation is not null;
create index message_unrouted on message (id) where unrouted;
create index message_expiry on message (expires_at) where instance_id is null;

-- The ids of accepted messages, and the addresses within which they are unique, both as fingerprints.
create table message_id (
    address    bytea not null,
    id         bytea not null,
    expires_at timestamptz,
    primary key (address, id)
);

create index message_id_expiry on message_id (expires_at) where expires_at is not null;

-- A `receive` that waits by content.
create table subscription (
    id          bigint generated always as identity,
    instance_id uuid not null,
    wait_id     bigint not null,
    workflow    text collate "C" not null,
    name        text collate "C" not null,
    correlation text collate "C" not null,
    primary key (instance_id, wait_id)
);

create index subscription_address on subscription using hash (correlation);

-- Left for an instance by someone who does not hold its lock.
create table notice (
    id          bigint generated always as identity,
    instance_id uuid not null,
    kind        text not null,
    actor       text,
    text        text,
    primary key (instance_id, id)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

-- A `run` that waits for its child.
create table awaiter (
    parent_id uuid not null,
    wait_id   bigint not null,
    child_id  uuid not null,
    primary key (parent_id, wait_id)
);

create index awaiter_child on awaiter (child_id);

-- Runs of one step alone that began and never reported back.
create table attempt (
    instance_id uuid primary key,
    revision    bigint not null,
    count       integer not null
);

-- One run of a server, from its start to its stop.
create table node (
    id         uuid primary key,
    name       text not null,
    started_at timestamptz not null,
    seen_at    timestamptz not null
);

create table lease (
    instance_id uuid not null,
    wait_id     bigint not null,
    node_id     uuid not null,
    primary key (instance_id, wait_id)
);

create index lease_node on lease (node_id);

create table task (
    id          uuid primary key,
    instance_id uuid not null,
    wait_id     bigint not null,
    created_at  timestamptz not null,
    workflow    text not null,
    step        text not null,
    title       text not null,
    group_name  text,
    assignee    text,
    claimed_by  text,
    excluded    text[] not null,
    details     bytea not null,
    form        bytea not null,
    unique (instance_id, wait_id)
);

-- Kept as the message that would replay it: a queue, properties and a body.
create table dead_letter (
    id             uuid primary key,
    created_at     timestamptz not null,
    is_text        boolean not null,
    reason         text not null,
    queue          text,
    correlation_id text,
    reply_to       text,
    properties     bytea not null,
    body           bytea not null
);
