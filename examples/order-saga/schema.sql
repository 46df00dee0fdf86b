create table saga_stock (sku text primary key, available integer not null check (available >= 0));
create table saga_ledger (order_id text, kind text, amount numeric not null, primary key (order_id, kind));

insert into saga_stock values ('teapot', 10);
