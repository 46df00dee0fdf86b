-- A row trigger that is installed on a table, or was and has left events. `recording` says what it records, as JSON.
create table watch (
    id         uuid primary key,
    version    integer not null,
    live       boolean not null,
    workflow   text collate "C" not null,
    trigger    text not null,
    datasource text,
    recording  text not null
);
