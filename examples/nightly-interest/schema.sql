create table savings (
    id      bigint primary key,
    balance numeric(14, 2) not null,
    rate    numeric(6, 4)
);

-- Neither table has a unique key on (account, day): the workflow's transactions alone keep a row from being posted twice.
create table interest_posting (
    account bigint not null,
    day     date not null,
    amount  numeric(14, 2) not null
);

create table interest_problem (
    account bigint not null,
    day     date not null,
    reason  text not null
);
