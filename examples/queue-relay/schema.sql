create table payment (
    id     text primary key,
    amount numeric(12, 2) not null check (amount > 0)
);
