-- Runs at every deployment, one statement to a line.
set client_min_messages = warning;
create table if not exists product (sku text primary key, price numeric(10, 2) not null, in_stock int not null check (in_stock >= 0));
insert into product values ('teapot', 19.99, 100), ('samovar', 249.00, 1) on conflict do nothing;
reset client_min_messages;
