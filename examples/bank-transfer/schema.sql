create table account (
    id      bigint primary key,
    balance numeric(14, 2) not null constraint no_overdraft check (balance >= 0)
);

create table entry (
    reference text not null,
    account   bigint not null references account,
    amount    numeric(14, 2) not null
);

insert into account values (1, 100), (2, 100);
