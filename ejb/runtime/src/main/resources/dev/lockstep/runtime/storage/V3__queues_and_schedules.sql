-- The workflow that takes a queue's messages.
create table queue_trigger (
    queue    text collate "C" primary key,
    workflow text collate "C" not null
);

-- A JMS message group, by its name's fingerprint, whose next message waits for an instance to stop running.
create table message_group (
    queue       text collate "C" not null,
    name        text collate "C" not null,
    instance_id uuid not null,
    primary key (queue, name)
);

-- A `cron` trigger of a workflow's newest version. It has no due time while the workflow is deactivated.
create table schedule (
    id              bigint generated always as identity primary key,
    latest_id       uuid,
    handled_through timestamptz not null,
    due_at          timestamptz,
    version         integer not null,
    workflow        text collate "C" not null,
    identity        text collate "C" not null,
    unique (workflow, identity)
);

-- An instant that waits for the end of the schedule's latest instance.
create table queued_instant (
    schedule_id bigint not null references schedule on delete cascade,
    instant     timestamptz not null,
    primary key (schedule_id, instant)
);

-- A run of instants that started nothing.
create table skipped_instants (
    schedule_id bigint not null references schedule on delete cascade,
    first       timestamptz not null,
    last        timestamptz not null,
    reason      text not null,
    primary key (schedule_id, first)
);
