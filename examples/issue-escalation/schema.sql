create table issue (
    id          bigint generated always as identity primary key,
    subject     text not null,
    active      boolean not null default true,
    escalate_at timestamptz not null default now() + interval '4 hours'
);

create table follow_up (
    id       bigint generated always as identity primary key,
    issue_id bigint not null references issue on delete cascade,
    assignee text not null,
    subject  text not null
);
