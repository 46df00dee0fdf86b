-- Each index of `instance` costs an entry in every turn. So one index serves all searches by what changes, and what
-- never changes (the key, the labels) is indexed in tables that are written once.

-- A hash of the steps and the error's type. Instances with the same status, workflow, version and place are a cohort.
alter table instance add place bigint not null default 0;
update instance set place = hashtextextended(row (steps, error_type)::text, 0);
alter table instance alter place drop default;

drop index instance_workflow, instance_status, instance_key, instance_labels, instance_parent;
create index instance_cohort on instance (status, workflow, version, place, id);
create index instance_parent on instance (parent_id, id) where parent_id is not null;

-- An ended instance whose key was used again, and so is no longer found through business_key.
create table former_key (
    instance_id uuid primary key,
    key         text collate "C" not null
);

create index former_key_key on former_key (key, instance_id);

insert into former_key
select id, key from instance i
where key is not null
  and not exists (select from business_key k where (k.workflow, k.key, k.instance_id) = (i.workflow, i.key, i.id));

create table label (
    instance_id uuid not null,
    label       text collate "C" not null,
    workflow    text collate "C" not null,
    primary key (label, workflow, instance_id)
) with (autovacuum_vacuum_insert_scale_factor = 0.02, autovacuum_vacuum_insert_threshold = 20000);

insert into label select distinct id, unnest(labels), workflow from instance;

-- Counting reads the index alone only where vacuum has been. And vacuum would skip the indexes of a large table with
-- few dead rows, although those all lie at the head of instance_due, where every search for due work begins.
alter table instance set (
    autovacuum_vacuum_insert_scale_factor = 0.02,
    autovacuum_vacuum_insert_threshold = 20000,
    vacuum_index_cleanup = on);

-- What all nodes committed in one minute. Kept for a little more than a day.
create table activity (
    minute timestamptz primary key,
    starts bigint not null,
    ends   bigint not null,
    faults bigint not null
);

create table bulk_job (
    id         uuid primary key,
    -- The last instance that was listed or tried. Null at the start of each pass.
    position   uuid,
    created_at timestamptz not null,
    ended_at   timestamptz,
    matched    bigint not null default 0,
    done       bigint not null default 0,
    skipped    bigint not null default 0,
    refused    bigint not null default 0,
    status     text not null,
    created_by text not null,
    request    bytea not null
);

create index bulk_job_live on bulk_job (id) where ended_at is null;

-- An instance that a job has yet to act on. The row is deleted in the transaction that does.
create table bulk_item (
    job_id      uuid not null,
    instance_id uuid not null,
    primary key (job_id, instance_id)
);

-- The first instances that refused a job's action.
create table bulk_refusal (
    job_id      uuid not null references bulk_job on delete cascade,
    instance_id uuid not null,
    key         text,
    reason      text not null,
    primary key (job_id, instance_id)
);
